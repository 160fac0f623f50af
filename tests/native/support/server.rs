//! A server on this machine that answers as a test says, and remembers what it was asked.

use serde_json::Value;
use std::sync::{Arc, Mutex};
use tiny_http::{Header, Response};

#[derive(Clone)]
pub struct Request {
    pub url: String,
    pub authorization: Option<String>,
    pub headers: Vec<String>,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `answer` is also told how many requests came before. With status 302, its text is an address.
    pub fn new(answer: impl Fn(&Request, usize) -> (u16, Vec<u8>) + Send + 'static) -> Self {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.server_addr());
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let seen = Arc::clone(&requests);
        std::thread::spawn(move || {
            for mut incoming in server.incoming_requests() {
                let mut headers = incoming.headers().iter();
                let authorization = headers.find(|header| header.field.equiv("Authorization"));
                let request = Request {
                    url: incoming.url().into(),
                    authorization: authorization.map(|header| header.value.to_string()),
                    headers: incoming.headers().iter().map(Header::to_string).collect(),
                    body: serde_json::from_reader(incoming.as_reader()).unwrap_or_default(),
                };
                let nth = seen.lock().unwrap().len();
                seen.lock().unwrap().push(request.clone());
                let (status, body) = answer(&request, nth);
                let mut response = Response::from_data(&*body).with_status_code(status);
                if status == 302 {
                    response.add_header(Header::from_bytes("Location", body).unwrap());
                }
                let _ = incoming.respond(response);
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}
