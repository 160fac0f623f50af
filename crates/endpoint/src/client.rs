//! Makes one call, and tries it again for as long as that can help.

use crate::refusal::{MAX_WAIT_MS, Refusal, Setback, WAITS_MS, words_of};
use crate::reply::Reply;
use crate::{
    Bill, Endpoint, EndpointError, Failure, Options, Refusals, Route, Template, Tuning, Usage,
};
use serde_json::Value;
use std::cell::RefCell;
use vitalscope_model::Ending;
use vitalscope_source::{Host, Request, Response, Silence};
use vitalscope_text::{figures, json};

/// A stream spends some 200 bytes on each token.
const MAX_RESPONSE_BYTES: usize = 128 << 20;
/// A server that only keeps the line open is given so many time-outs' worth of patience.
const KEPT_ALIVE_TIMEOUTS: f64 = 10.0;
const BYTES_A_TOKEN: usize = 4;
const MAX_QUOTED_CHARACTERS: usize = 400;
/// Blanking anything shorter would only garble a message.
const MIN_SECRET_BYTES: usize = 4;

/// One request for a completion.
pub struct Call<'a> {
    /// The chat so far.
    pub messages: &'a [Value],
    /// What goes with it.
    pub options: &'a Options,
    /// An estimate of its tokens, for a server that counts none.
    pub tokens: u64,
    /// Is given the model's words as they are written.
    pub on_text: &'a dyn Fn(&str),
}

/// What a model answered to one call.
#[derive(Debug, PartialEq)]
pub struct Completion {
    /// The message's text.
    pub text: String,
    /// Whether it stopped at a limit on tokens.
    pub is_cut_off: bool,
    /// The model's whole message.
    pub message: Value,
    /// The server's count for this call alone.
    pub usage: Option<Usage>,
}

/// What is known of some calls, however they ended.
#[derive(Debug, Default)]
pub struct Receipt {
    /// For every try.
    pub bill: Bill,
    /// Of the last, as the server wrote it.
    pub finish_reason: String,
    /// The model's version, as the server named it.
    pub model: String,
}

/// Shared by all the calls of a run, so that what one learns about the server serves the rest.
pub struct Client {
    /// The server and the model.
    pub endpoint: Endpoint,
    /// What all its requests share.
    pub template: Template,
    address: String,
    refusals: RefCell<Refusals>,
    jitter: RefCell<fastrand::Rng>,
}

/// What came of one try.
#[derive(Default)]
struct Exchange {
    /// None where no response came.
    status: Option<u16>,
    asked_wait_ms: Option<u32>,
    reply: Reply,
    /// Why it ended early, if it did.
    fault: Option<Setback>,
}

/// The wait that a response asks for: in milliseconds, in seconds, or until a date.
fn asked_wait(response: &Response, now_ms: f64) -> Option<u32> {
    let until = || {
        let date = httpdate::parse_http_date(&response.retry_after).ok()?;
        Some(
            date.duration_since(std::time::UNIX_EPOCH)
                .ok()?
                .as_secs_f64()
                * 1000.0
                - now_ms,
        )
    };
    let seconds = response.retry_after.trim().parse::<f64>().ok();
    let milliseconds = response
        .retry_after_ms
        .trim()
        .parse()
        .ok()
        .or(seconds.map(|seconds| seconds * 1000.0));
    Some(milliseconds.or_else(until)?.ceil() as u32)
}

impl Receipt {
    fn add(&mut self, reply: &Reply, call: &Call) {
        match Usage::of(&reply.usage) {
            Some(usage) => self.bill.counted += usage,
            None if reply.message.is_null() => {}
            None => {
                self.bill.estimated += Usage {
                    prompt_tokens: call.tokens,
                    completion_tokens: reply.length().div_ceil(BYTES_A_TOKEN) as u64,
                }
            }
        }
        self.finish_reason = figures::shortened(&reply.finish_reason, 100);
        if !reply.model.is_empty() {
            self.model = figures::shortened(&reply.model, 200);
        }
    }
}

impl Client {
    /// Refuses an address that is not safe to send a key to.
    pub fn new(endpoint: Endpoint, tuning: &Tuning) -> Result<Self, EndpointError> {
        Ok(Self {
            address: endpoint.address()?,
            template: Template::new(endpoint.model(), tuning)?,
            endpoint,
            refusals: RefCell::default(),
            jitter: fastrand::Rng::with_seed(0).into(),
        })
    }

    /// What has been changed in the requests so far, to suit the server.
    pub fn adjustments(&self) -> Vec<String> {
        let refusals = self.refusals.borrow();
        refusals
            .iter()
            .map(|refused| refused.adjustment().into())
            .collect()
    }

    fn silence(&self, silence: Silence, has_responded: bool) -> Setback {
        if silence == Silence::TimedOut {
            let seconds = self.endpoint.timeout_seconds;
            return Setback::Retry(
                Failure::Call(EndpointError::TimedOut { seconds }),
                &WAITS_MS[..1],
            );
        }
        if has_responded {
            return Setback::Retry(Failure::Call(EndpointError::BrokenOff), &WAITS_MS);
        }
        // A browser gives one error for all of these causes.
        let url = self.endpoint.server();
        let error = match (self.endpoint.in_browser, self.endpoint.route()) {
            (true, Some(Route::ThisMachine)) => EndpointError::UnreachableLocally { url },
            (true, _) => EndpointError::UnreachableFromPage { url },
            (false, _) => EndpointError::Unreachable { url },
        };
        Setback::Retry(Failure::Fatal(error), &WAITS_MS)
    }

    /// The server's own words, without the secrets that they may quote.
    fn quoted(&self, error: &Value) -> String {
        let mut secrets = self.endpoint.secrets();
        secrets.extend(self.template.secrets.iter().map(String::as_str));
        secrets.retain(|secret| secret.len() >= MIN_SECRET_BYTES);
        let blank = |words: String, secret| words.replace(secret, "…");
        figures::shortened(
            &secrets.into_iter().fold(words_of(error), blank),
            MAX_QUOTED_CHARACTERS,
        )
    }

    /// Reads a body to its end. The host times each silence.
    async fn receive(
        &self,
        host: &dyn Host,
        mut response: Response,
        reply: &mut Reply,
        on_text: &dyn Fn(&str),
    ) -> Result<(), Setback> {
        let patience_ms = f64::from(self.endpoint.timeout_seconds) * 1000.0 * KEPT_ALIVE_TIMEOUTS;
        let (mut bytes, mut last_event) = (0, host.now());
        let cut = |silence| self.silence(silence, true);
        while !reply.is_done
            && let Some(chunk) = response.body.next().await.map_err(cut)?
        {
            let events = reply.events;
            reply.feed(&chunk, on_text);
            bytes += chunk.len();
            if bytes > MAX_RESPONSE_BYTES {
                return Err(Setback::Final(Failure::Call(EndpointError::Endless)));
            }
            if reply.events > events {
                last_event = host.now();
            } else if host.now() - last_event > patience_ms {
                return Err(cut(Silence::TimedOut));
            }
        }
        Ok(())
    }

    async fn exchange(&self, host: &dyn Host, body: &Value, on_text: &dyn Fn(&str)) -> Exchange {
        let request = Request {
            url: self.address.clone(),
            body: Some(body.to_string()),
            headers: self.endpoint.headers(),
            timeout_ms: Some(self.endpoint.timeout_seconds.saturating_mul(1000)),
            range: None,
        };
        let mut exchange = Exchange::default();
        match host.send(request).await {
            Ok(response) => {
                exchange.status = Some(response.status);
                exchange.asked_wait_ms = asked_wait(&response, host.now());
                let received = self
                    .receive(host, response, &mut exchange.reply, on_text)
                    .await;
                // A reply that has its ending is whole, though the count that follows it is lost.
                exchange.fault = received.err().filter(|_| !exchange.reply.is_whole());
                if exchange.fault.is_none() {
                    exchange.reply.finish(on_text);
                }
            }
            Err(silence) => exchange.fault = Some(self.silence(silence, false)),
        }
        exchange
    }

    fn completion(&self, exchange: Exchange, sent: &Value) -> Result<Completion, Setback> {
        let Exchange {
            status,
            asked_wait_ms,
            reply,
            fault,
        } = exchange;
        if let Some(fault) = fault {
            return Err(fault);
        }
        if let Some(status) = status.filter(|status| *status != 200 || !reply.error.is_null()) {
            // An error that comes with status 200 has its real one inside.
            let inner = json::plain(&reply.error["code"]).parse().ok();
            let inner = inner.filter(|inner| status == 200 && (400..600).contains(inner));
            let refusal = Refusal {
                endpoint: &self.endpoint,
                status: inner.unwrap_or(status),
                error: &reply.error,
                detail: self.quoted(&reply.error),
                sent,
                asked_wait_ms,
            };
            return Err(self.keeping_choices(refusal));
        }
        let detail = self.quoted(&reply.finish_reason.as_str().into());
        match Ending::of(&reply.finish_reason) {
            _ if !reply.is_whole() => Err(self.silence(Silence::Unreachable, true)),
            Ending::Filtered => Err(Setback::Final(Failure::Prompt(EndpointError::Filtered {
                detail,
            }))),
            Ending::Aborted => Err(Setback::Retry(
                Failure::Call(EndpointError::Aborted { detail }),
                &WAITS_MS,
            )),
            ending => Ok(Completion {
                text: json::text_of_content(&reply.message["content"]),
                is_cut_off: ending == Ending::CutOff,
                usage: Usage::of(&reply.usage),
                message: reply.message,
            }),
        }
    }

    /// What the user asked for by name is never dropped.
    fn keeping_choices(&self, refusal: Refusal) -> Setback {
        let detail = refusal.detail.clone();
        match refusal.setback() {
            Setback::Adjust(parameter) if self.template.is_chosen(parameter) => {
                let setting = parameter.field().into();
                Setback::Final(Failure::Fatal(EndpointError::SettingRefused {
                    setting,
                    detail,
                }))
            }
            setback => setback,
        }
    }

    /// Up to a quarter more than the wait, so that calls which failed together do not return
    /// together.
    fn with_jitter(&self, wait_ms: u32) -> u32 {
        wait_ms + self.jitter.borrow_mut().u32(..=wait_ms / 4)
    }

    /// Every try goes on the receipt, whatever comes of it.
    pub async fn complete(
        &self,
        host: &dyn Host,
        call: &Call<'_>,
        receipt: &mut Receipt,
    ) -> Result<Completion, Failure> {
        let (mut refusals, mut retries) = (self.refusals.borrow().clone(), 0);
        loop {
            let body = self.template.body(call.messages, call.options, &refusals);
            let exchange = self.exchange(host, &body, call.on_text).await;
            receipt.add(&exchange.reply, call);
            let asked_ms = exchange.asked_wait_ms.map(|asked| asked.min(MAX_WAIT_MS));
            match self.completion(exchange, &body) {
                Ok(completion) => {
                    // Only now is it known that those parameters were the fault.
                    self.refusals.borrow_mut().extend(refusals);
                    return Ok(completion);
                }
                Err(Setback::Adjust(parameter)) => refusals.extend([parameter]),
                Err(Setback::Final(failure)) => return Err(failure),
                Err(Setback::Retry(failure, waits)) => {
                    let Some(wait) = waits.get(retries).filter(|_| !host.is_stopping()) else {
                        return Err(failure);
                    };
                    let wait = asked_ms.unwrap_or_else(|| self.with_jitter(*wait));
                    log::info!("retry of a call to {} in {wait} ms", self.endpoint.server());
                    host.sleep(wait).await;
                    retries += 1;
                }
            }
        }
    }
}
