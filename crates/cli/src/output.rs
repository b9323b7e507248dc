//! Standard output and standard error.
//!
//! Printing never fails where it is called. When the reader of a pipe leaves, the work still ends as it would have,
//! with its true exit status; any other failure to write is reported once, at the end.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use serde_json::Value;

use crate::text::{self, Text};

#[derive(Debug, Default)]
pub(crate) struct Output {
    failure: OnceLock<io::Error>,
}

impl Output {
    pub(crate) fn print(&self, text: &Text) {
        self.write(anstream::stdout(), text.as_str().as_bytes());
    }

    /// Prints one value, indented.
    pub(crate) fn json(&self, value: &Value) {
        self.write(io::stdout(), text::harmless_json(format!("{value:#}\n")).as_bytes());
    }

    /// Prints one value of many, on one line.
    pub(crate) fn json_line(&self, value: &Value) {
        self.write(io::stdout(), text::harmless_json(format!("{value}\n")).as_bytes());
    }

    /// Prints a file's contents: exactly into a file or a pipe, and as harmless text to a terminal.
    pub(crate) fn bytes(&self, bytes: &[u8]) {
        if io::stdout().is_terminal() {
            self.print(Text::new().lines(&String::from_utf8_lossy(bytes)));
        } else {
            self.write(io::stdout(), bytes);
        }
    }

    /// Prints to standard error.
    pub(crate) fn tell(&self, text: &Text) {
        let _ = anstream::stderr().write_all(text.as_str().as_bytes());
    }

    /// Prints an error to standard error.
    pub(crate) fn error(&self, message: &str) {
        self.tell(Text::new().styled(text::ERROR, "error").add(": ").lines(message));
    }

    /// Whether printing more is pointless.
    pub(crate) fn is_closed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Why some of the output is missing, unless its reader simply left.
    pub(crate) fn failure(&self) -> Option<&io::Error> {
        self.failure.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    fn write(&self, mut stream: impl Write, bytes: &[u8]) {
        if !self.is_closed()
            && let Err(error) = stream.write_all(bytes).and_then(|()| stream.flush())
        {
            let _ = self.failure.set(error);
        }
    }
}
