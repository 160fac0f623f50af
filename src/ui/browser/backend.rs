//! Plotters' canvas back end, made to keep its pen. By itself it formats a colour and passes it to
//! JavaScript for every mark, which is a third of a redraw: a timeline has a thousand marks in a
//! dozen colours.

use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use plotters_canvas::CanvasBackend;
use web_sys::CanvasRenderingContext2d;

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;
/// A colour, its opacity, and a width or an alignment.
type Pen = ((u8, u8, u8), f64, u32);

fn pen(style: &impl BackendStyle) -> Option<Pen> {
    Some((style.color().rgb, style.color().alpha, style.stroke_width()))
}

pub struct KeptPen {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    /// What the context is known to be set to.
    fill: Option<Pen>,
    stroke: Option<Pen>,
    /// The colour and alignment of the last text, while nothing else has been filled. A canvas has
    /// one font.
    text: Option<Pen>,
}

impl KeptPen {
    pub fn new(backend: CanvasBackend, context: CanvasRenderingContext2d) -> Self {
        Self {
            backend,
            context,
            fill: None,
            stroke: None,
            text: None,
        }
    }

    /// For a mark that sets the pen as it likes.
    fn forgetting(&mut self) -> &mut CanvasBackend {
        self.fill = None;
        self.stroke = None;
        self.text = None;
        &mut self.backend
    }
}

impl DrawingBackend for KeptPen {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        if !fill || style.color().alpha == 0.0 {
            return self.forgetting().draw_rect(from, to, style, fill);
        }
        if std::mem::replace(&mut self.fill, pen(style)) != self.fill {
            self.text = None;
            return self.backend.draw_rect(from, to, style, fill);
        }
        self.context.fill_rect(
            from.0.into(),
            from.1.into(),
            (to.0 - from.0).into(),
            (to.1 - from.1).into(),
        );
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let mut path = path.into_iter().peekable();
        if path.peek().is_none() || style.color().alpha == 0.0 {
            return Ok(());
        }
        if std::mem::replace(&mut self.stroke, pen(style)) != self.stroke {
            return self.backend.draw_path(path, style);
        }
        // A path's first `line_to` only moves.
        self.context.begin_path();
        for (x, y) in path {
            self.context.line_to(x.into(), y.into());
        }
        self.context.stroke();
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.stroke = None;
        self.backend.draw_line(from, to, style)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.forgetting().fill_polygon(path, style)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.forgetting().draw_circle(centre, radius, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let wanted = Some((
            style.color().rgb,
            style.color().alpha,
            style.anchor().h_pos as u32,
        ));
        if std::mem::replace(&mut self.text, wanted) != wanted {
            self.fill = None;
            return self.backend.draw_text(text, style, at);
        }
        let _ = self.context.fill_text(text, at.0.into(), at.1.into());
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.forgetting().draw_pixel(at, colour)
    }

    fn get_size(&self) -> (u32, u32) {
        self.backend.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.backend.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.backend.present()
    }
}
