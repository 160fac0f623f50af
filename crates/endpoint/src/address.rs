//! Where a model is served, and which addresses a key and a user's replies may be sent to.

use super::error::EndpointError;
use serde::{Deserialize, Serialize};
use std::net::IpAddr;
use std::num::NonZeroUsize;
use vitalscope_source::is_loopback;

/// How long a server may be silent, unless the user says.
pub const DEFAULT_TIMEOUT_SECONDS: u32 = 180;
/// The most calls that a page or a judge has under way.
pub const MAX_CONCURRENCY: usize = 16;
const DEFAULT_CONCURRENCY: usize = 4;
const PRIVATE_DOMAINS: [&str; 4] = [".local", ".lan", ".internal", ".home.arpa"];

/// Deliberately neither `Debug` nor part of any stored type, so that the key stays in memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Endpoint {
    /// A base such as `http://localhost:11434/v1`, or the whole address. It may have a query.
    pub url: String,
    /// As the server names it.
    pub model: String,
    /// Empty where the server needs none.
    pub key: String,
    /// The user's own, by name. Their values are as secret as the key.
    pub own_headers: Vec<(String, String)>,
    /// How many calls may be under way at once, if the user has said.
    pub concurrency: Option<NonZeroUsize>,
    /// How long the server may be silent.
    pub timeout_seconds: u32,
    /// A page may use plain HTTP only on its own machine. The command line may on a private network
    /// too.
    pub in_browser: bool,
}

/// How a call travels, which decides who could read its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// By HTTPS.
    Encrypted,
    /// By plain HTTP, without leaving this machine.
    ThisMachine,
    /// By plain HTTP, on a private network.
    PrivateNetwork,
}

fn is_private(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse() {
        // 100.64.0.0/10 is what mesh VPNs use.
        Ok(IpAddr::V4(ip)) => {
            ip.is_private() || ip.is_loopback() || matches!(ip.octets(), [100, 64..128, ..])
        }
        Ok(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_loopback(),
        Err(_) => {
            let is_single_name = !host.contains('.') && host.starts_with(char::is_alphabetic);
            is_single_name || PRIVATE_DOMAINS.iter().any(|domain| host.ends_with(domain))
        }
    }
}

impl Endpoint {
    /// The model's name, without spaces around it.
    pub fn model(&self) -> &str {
        self.model.trim()
    }

    /// The key, without spaces around it.
    pub fn key(&self) -> &str {
        self.key.trim()
    }

    /// Whether calls go one at a time by default. A local server often queues the others in silence.
    pub fn is_taken_for_single(&self) -> bool {
        self.concurrency.is_none() && is_loopback(&self.server())
    }

    /// How many calls may be under way at once.
    pub fn at_once(&self) -> usize {
        match self.concurrency {
            Some(chosen) => chosen.get(),
            None if self.is_taken_for_single() => 1,
            None => DEFAULT_CONCURRENCY,
        }
    }

    /// All that is sent to the server and must be shown nowhere.
    pub(crate) fn secrets(&self) -> Vec<&str> {
        let query = self.base_and_query().1.unwrap_or("");
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let in_query = pairs.filter(|(name, _)| *name != "api-version");
        // A server may quote a token without the word before it.
        let in_headers = self.own_headers.iter();
        let in_headers = in_headers.filter_map(|(_, value)| value.split_whitespace().last());
        let others = in_query.map(|(_, value)| value).chain(in_headers);
        others.chain([self.key()]).collect()
    }

    fn base_and_query(&self) -> (&str, Option<&str>) {
        let url = self.url.trim();
        let (base, query) = url
            .split_once('?')
            .map_or((url, None), |(base, query)| (base, Some(query)));
        (
            base.trim_end_matches('/')
                .trim_end_matches("/chat/completions"),
            query,
        )
    }

    /// The base without its query, which may hold a secret. It names the server in verdicts and
    /// messages.
    pub fn server(&self) -> String {
        let (base, _) = self.base_and_query();
        let has_path = base.matches('/').count() > 2;
        if has_path {
            base.into()
        } else {
            format!("{base}/v1")
        }
    }

    /// None for an address that may not be used.
    pub fn route(&self) -> Option<Route> {
        let uri: http::Uri = self.server().parse().ok()?;
        let authority = uri
            .authority()
            .filter(|authority| !authority.as_str().contains('@'))?;
        match (uri.scheme_str()?, authority.host()) {
            ("https", _) => Some(Route::Encrypted),
            ("http", "localhost" | "127.0.0.1") => Some(Route::ThisMachine),
            ("http", host) if !self.in_browser && is_private(host) => Some(Route::PrivateNetwork),
            _ => None,
        }
    }

    /// The address that is called.
    pub fn address(&self) -> Result<String, EndpointError> {
        if !self.key().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(EndpointError::BadKey);
        }
        for (place, (name, value)) in (1..).zip(&self.own_headers) {
            let is_valid = http::HeaderName::try_from(name).is_ok()
                && http::HeaderValue::try_from(value).is_ok_and(|_| value.is_ascii());
            if !is_valid || value.is_empty() {
                return Err(EndpointError::BadHeader { place });
            }
        }
        if self.route().is_none() || self.model().is_empty() {
            return Err(EndpointError::BadAddress);
        }
        let query = self
            .base_and_query()
            .1
            .map(|query| format!("?{query}"))
            .unwrap_or_default();
        Ok(format!("{}/chat/completions{query}", self.server()))
    }

    /// No header is sent that the server does not need, since several refuse a page that sends one.
    pub fn headers(&self) -> Vec<(String, String)> {
        let server = self.server();
        let mut headers = Vec::new();
        match self.key() {
            "" => {}
            key if server.contains("/openai/deployments/") => {
                headers.push(("api-key", key.to_owned()))
            }
            key => headers.push(("Authorization", format!("Bearer {key}"))),
        }
        if server.starts_with("https://api.anthropic.com/") {
            headers.push(("anthropic-dangerous-direct-browser-access", "true".into()));
        }
        let own = &self.own_headers;
        headers.retain(|(usual, _)| !own.iter().any(|(name, _)| name.eq_ignore_ascii_case(usual)));
        let usual = headers
            .into_iter()
            .map(|(name, value)| (name.into(), value));
        usual.chain(own.iter().cloned()).collect()
    }
}
