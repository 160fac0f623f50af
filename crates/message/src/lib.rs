//! What the logic has to tell the user, in no language yet.
//!
//! Errors, findings and rules are enums that hold their facts. [`messages!`] ties each variant to
//! an entry of the translation files, so that only the page and the command line deal in sentences.

mod error;

pub use error::{Error, Kind, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;

/// Any error, finding or rule, in the one form that can be put into words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// An entry of the translation files, with a value for each of its variables.
    Entry {
        /// The entry's name.
        id: Cow<'static, str>,
        /// Each variable's name and value.
        variables: Vec<(Cow<'static, str>, Message)>,
    },
    /// Text that is the same in every language, such as a file's name or a server's own words.
    Verbatim(String),
    /// The keys of indicators, which are shown by their plain names.
    Indicators(Vec<String>),
}

/// Puts a message into one language. It is passed to the logic that stores a sentence.
pub type Say = fn(&Message) -> String;

/// For logs and failed tests. A user is shown the translation.
impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry { id, variables } => {
                formatter.write_str(id)?;
                for (name, value) in variables {
                    write!(formatter, " {name}=({value})")?;
                }
                Ok(())
            }
            Self::Verbatim(text) => formatter.write_str(text),
            Self::Indicators(keys) => formatter.write_str(&keys.join(", ")),
        }
    }
}

/// A number of bytes, which is shown as `41 MB` is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub u64);

impl From<Size> for Message {
    fn from(size: Size) -> Self {
        Self::Verbatim(vitalscope_text::figures::size(size.0))
    }
}

macro_rules! shown_verbatim {
    ($($kind:ty),*) => {
        $(impl From<$kind> for Message {
            fn from(value: $kind) -> Self {
                Self::Verbatim(value.to_string())
            }
        })*
    };
}

shown_verbatim!(String, &str, char, bool, u16, u32, usize);

/// Declares an enum whose variants each name an entry of the translation files. A variant's fields
/// are that entry's variables.
///
/// ```
/// vitalscope_message::messages! {
///     pub enum Damage {
///         EndsEarly = "ends-early",
///         LacksKey { key: String } = "lacks-key",
///     }
/// }
///
/// let message = vitalscope_message::Message::from(Damage::LacksKey { key: "id".into() });
/// assert_eq!(message.to_string(), "lacks-key key=(id)");
/// ```
#[macro_export]
macro_rules! messages {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $(
                $(#[$variant_attribute:meta])*
                $variant:ident $({ $($field:ident: $kind:ty),* })? = $id:literal,
            )*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $(
                $(#[$variant_attribute])*
                #[doc = concat!("In words, the entry `", $id, "`.")]
                $variant $({ $(#[doc = "A variable of the entry."] $field: $kind),* })?,
            )*
        }

        impl $name {
            /// Each variant's entry and its variables, for the test of the translation files.
            pub const ENTRIES: &[(&str, &[&str])] = &[$(($id, &[$($(stringify!($field)),*)?])),*];
        }

        impl From<$name> for $crate::Message {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant $({ $($field),* })? => Self::Entry {
                        id: $id.into(),
                        variables: vec![$($((stringify!($field).into(), $field.into())),*)?],
                    },)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::Message::from(self.clone()), formatter)
            }
        }
    };
}
