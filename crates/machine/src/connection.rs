//! How this machine reaches a server: through which proxy, and trusting which certificates.

use crate::terminal::note;
use hyper_util::client::proxy::matcher::Matcher;
use std::sync::LazyLock;
use std::time::Duration;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};
use vitalscope_source::is_loopback;
use vitalscope_words::Words;

pub(crate) static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder()
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(15)))
        .tls_config(TlsConfig::builder().root_certs(trusted()).build())
        .build()
        .into()
});

/// An environment variable that is set to something.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The system's certificates, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
fn trusted() -> RootCerts {
    let found = rustls_native_certs::load_native_certs();
    let is_chosen = variable("SSL_CERT_FILE")
        .or(variable("SSL_CERT_DIR"))
        .is_some();
    if let Some(error) = found
        .errors
        .first()
        .filter(|_| is_chosen && found.certs.is_empty())
    {
        note(&Words::ENGLISH.certificates_unreadable(error));
    }
    // A bare container has none.
    if found.certs.is_empty() && !is_chosen {
        return RootCerts::WebPki;
    }
    let certificates = found
        .certs
        .iter()
        .map(|der| Certificate::from_der(der).to_owned());
    RootCerts::new_with_certs(&Vec::from_iter(certificates))
}

/// As curl chooses it, except that this machine is always reached directly.
pub(crate) fn proxy_for(url: &str) -> Result<Option<Proxy>, ureq::Error> {
    proxy_by(url, variable)
}

fn proxy_by(
    url: &str,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Proxy>, ureq::Error> {
    let uri: Uri = url.parse().map_err(ureq::http::Error::from)?;
    let either_case = |name: &str| variable(name).or_else(|| variable(&name.to_uppercase()));
    let of_scheme = uri
        .scheme_str()
        .and_then(|scheme| either_case(&format!("{scheme}_proxy")));
    let Some(address) = of_scheme.or_else(|| either_case("all_proxy")) else {
        return Ok(None);
    };
    // The matcher only applies the exceptions. It would pass over a proxy that it cannot read.
    let exceptions = either_case("no_proxy").unwrap_or_default();
    let matcher = Matcher::builder()
        .all("proxy")
        .no(exceptions.as_str())
        .build();
    if is_loopback(url) || exceptions == "*" || matcher.intercept(&uri).is_none() {
        return Ok(None);
    }
    Proxy::new(&address).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_proxy_is_the_one_that_curl_would_take() {
        for (url, environment, wanted) in [
            (
                "https://a.example",
                "https_proxy=http://low HTTPS_PROXY=http://up",
                "Http low",
            ),
            (
                "https://a.example",
                "HTTPS_PROXY=up:1 all_proxy=socks5://all",
                "Http up",
            ),
            (
                "https://a.example",
                "http_proxy=plain all_proxy=socks5h://u:p@all",
                "Socks5h all",
            ),
            ("http://gpu.lan", "https_proxy=secure", "direct"),
            (
                "https://b.a.example",
                "https_proxy=p no_proxy=x,a.example",
                "direct",
            ),
            (
                "https://ba.example",
                "https_proxy=p no_proxy=a.example",
                "Http p",
            ),
            (
                "http://10.1.2.3:80",
                "http_proxy=p NO_PROXY=10.0.0.0/8",
                "direct",
            ),
            ("http://10.1.2.3:80", "http_proxy=p no_proxy=*", "direct"),
            ("http://localhost:1", "all_proxy=p", "direct"),
            ("https://[::1]:1", "https_proxy=p", "direct"),
            ("https://a.example", "https_proxy=ftp://p", "refused"),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment
                    .split(' ')
                    .filter_map(|pair| pair.split_once('='));
                pairs
                    .find(|(own, _)| *own == name)
                    .map(|(_, value)| value.into())
            };
            let found = match proxy_by(url, variable) {
                Ok(Some(proxy)) => format!("{:?} {}", proxy.protocol(), proxy.host()),
                Ok(None) => "direct".into(),
                Err(_) => "refused".into(),
            };
            assert_eq!(found, wanted, "{url} {environment}");
        }
    }
}
