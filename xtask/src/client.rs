//! A minimal MCP client for the real binary, over stdio.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::Result;

/// A running server. It is killed when dropped.
pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) client: Client,
}

pub(crate) struct Process(Child);

pub(crate) struct Client {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    last_id: u64,
}

impl Server {
    pub(crate) fn start(binary: &Path, maps_dir: &Path) -> Result<Self> {
        Self::spawn(Command::new(binary), maps_dir)
    }

    /// Starts it after `ulimit` with each of `limits`, such as `-f 8`. Unix only.
    pub(crate) fn start_limited(binary: &Path, maps_dir: &Path, limits: &[&str]) -> Result<Self> {
        let limits: String = limits.iter().map(|limit| format!("ulimit {limit} && ")).collect();
        let mut shell = Command::new("sh");
        // With the signal ignored, a write past the limit fails as one to a full disk does.
        shell.args(["-c", &format!("trap '' XFSZ; {limits}exec \"$0\" \"$@\"")]).arg(binary);
        Self::spawn(shell, maps_dir)
    }

    fn spawn(mut command: Command, maps_dir: &Path) -> Result<Self> {
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SC_")) {
            command.env_remove(name);
        }
        command.arg("serve").env("SC_MAPS_DIR", maps_dir);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process(command.spawn().map_err(|error| format!("{command:?}: {error}"))?);
        let (input, output) = process.0.stdin.take().zip(process.0.stdout.take()).ok_or("the server has no pipes")?;
        let mut client = Client { input, output: BufReader::new(output), last_id: 0 };
        let about = json!({"name": "xtask", "version": "0"});
        client
            .request("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": about}))?;
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(Self { process, client })
    }
}

impl Process {
    /// Ends it as `kill -9` does.
    pub(crate) fn kill(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }

    /// The most memory that it has held, where the system tells.
    pub(crate) fn peak_mib(&self) -> Option<u64> {
        peak_mib(self.0.id())
    }
}

/// The most memory that a running process has held, where the system tells.
pub(crate) fn peak_mib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim();
    Some(kib.parse::<u64>().ok()?.div_ceil(1024))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Client {
    fn send(&mut self, message: &Value) -> Result {
        Ok(self.input.write_all(format!("{message}\n").as_bytes())?)
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))?;
        loop {
            let mut line = String::new();
            if self.output.read_line(&mut line)? == 0 {
                return Err("the server has ended".into());
            }
            let mut reply: Value = serde_json::from_str(&line)?;
            if let Some(error) = reply.get("error") {
                return Err(format!("{method}: {error}").into());
            } else if reply["id"] == self.last_id {
                return Ok(reply["result"].take());
            }
        }
    }

    /// A tool's result or its refusal. The outer error means that no answer came.
    pub(crate) fn try_call(&mut self, tool: &str, arguments: Value) -> Result<std::result::Result<Value, String>> {
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}))?;
        let text =
            result["content"].as_array().and_then(|blocks| blocks.iter().find_map(|block| block["text"].as_str()));
        let text = text.ok_or("the result has no text")?;
        let as_json = || serde_json::from_str(text).unwrap_or_else(|_| text.into());
        Ok(if result["isError"] == true { Err(text.to_owned()) } else { Ok(as_json()) })
    }

    /// The result of a call that must succeed.
    pub(crate) fn call(&mut self, tool: &str, arguments: Value) -> Result<Value> {
        Ok(self.try_call(tool, arguments)??)
    }

    /// The message of a call that must be refused.
    pub(crate) fn refusal(&mut self, tool: &str, arguments: Value) -> Result<String> {
        self.try_call(tool, arguments)?.err().ok_or_else(|| format!("{tool} was not refused").into())
    }
}
