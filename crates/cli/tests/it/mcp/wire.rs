//! The two transports, spoken by hand so that a test can also get them wrong.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::Sandbox;

/// A server process, which ends with its test.
pub(super) struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub(super) fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub(super) fn write_line(&mut self, line: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// The next line of standard output, which must be JSON.
    pub(super) fn read_line(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("the server printed {line:?}"))
    }

    /// Closes standard input, and returns the exit status and the lines not yet read.
    pub(super) fn finish(&mut self) -> (Option<i32>, Vec<Value>) {
        drop(self.child.stdin.take());
        let rest = (&mut self.output).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        (self.child.wait().unwrap().code(), rest)
    }

    #[cfg(unix)]
    pub(super) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A server on a loopback port that the system picked.
pub(super) struct HttpServer {
    pub(super) process: Process,
    pub(super) endpoint: Endpoint,
}

impl HttpServer {
    pub(super) fn command(sandbox: &Sandbox) -> Command {
        sandbox.command(&["serve", "--http", "--port=0", "--json"])
    }

    pub(super) fn start(command: &mut Command) -> Self {
        let mut process = Process::start(command);
        let url = process.read_line()["url"].as_str().unwrap().to_owned();
        let port = url.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/mcp"));
        Self { process, endpoint: Endpoint { port: port.expect(&url).parse().unwrap() } }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    port: u16,
}

impl Endpoint {
    /// Sends the head of a request. `headers` replace the usual ones of the same name, and an empty one removes it.
    pub(super) fn begin(self, target: &str, headers: &[(&str, &str)], length: usize) -> TcpStream {
        let (host, length) = (format!("127.0.0.1:{}", self.port), length.to_string());
        let usual = [
            ("Host", &*host),
            ("Accept", "application/json, text/event-stream"),
            ("Content-Type", "application/json"),
            ("Content-Length", &length),
            ("Connection", "close"),
        ];
        let kept = usual.iter().filter(|(name, _)| headers.iter().all(|(given, _)| given != name));
        let headers = headers.iter().filter(|(_, value)| !value.is_empty());
        let lines: String = kept.chain(headers).flat_map(|(name, value)| [name, ": ", value, "\r\n"]).collect();
        let mut stream = TcpStream::connect(&host).unwrap();
        // Only so that a server that never answers fails the test, and does not hang it.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(format!("{target} HTTP/1.1\r\n{lines}\r\n").as_bytes()).unwrap();
        stream
    }

    pub(super) fn post(self, headers: &[(&str, &str)], body: &str) -> Response {
        let mut stream = self.begin("POST /mcp", headers, body.len());
        // A server that refuses may close before it has read the body.
        let _ = stream.write_all(body.as_bytes());
        Response::read(&stream)
    }
}

#[derive(Debug)]
pub(super) struct Response {
    pub(super) status: u16,
    /// In lower case.
    pub(super) head: String,
    pub(super) body: String,
}

impl Response {
    pub(super) fn read(stream: &TcpStream) -> Self {
        let mut reader = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(reader.read_line(&mut head).unwrap(), 0, "the response ended after {head:?}");
        }
        let head = head.to_lowercase();
        let mut body = Vec::new();
        if let Some(length) = head.lines().find_map(|line| line.strip_prefix("content-length: ")) {
            reader.take(length.parse().unwrap()).read_to_end(&mut body).unwrap();
        } else if head.contains("transfer-encoding: chunked") {
            let next_size = |reader: &mut BufReader<_>| {
                let line = reader.lines().map(Result::unwrap).find(|line| !line.is_empty()).unwrap();
                u64::from_str_radix(&line, 16).unwrap()
            };
            while let size @ 1.. = next_size(&mut reader) {
                (&mut reader).take(size).read_to_end(&mut body).unwrap();
            }
        }
        Self { status: head[9..12].parse().unwrap(), head, body: String::from_utf8(body).unwrap() }
    }

    /// The messages in the body, be it one JSON value or a stream of events.
    pub(super) fn messages(&self) -> Vec<Value> {
        let texts: Vec<&str> = match self.head.contains("text/event-stream") {
            true => self.body.lines().filter_map(|line| line.strip_prefix("data:")).collect(),
            false => vec![&self.body],
        };
        texts.iter().filter(|text| !text.trim().is_empty()).map(|text| serde_json::from_str(text).unwrap()).collect()
    }
}
