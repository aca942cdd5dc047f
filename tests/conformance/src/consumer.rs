//! The real consumers. Each lives in a server that reads a job from one line and answers on one line.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use spv2sl::Target;

use crate::job::Job;
use crate::picture::Picture;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consumer {
    WebGl1,
    WebGl2,
    CanvasKitCpu,
    CanvasKitGpu,
    SkiaPython,
}

impl Consumer {
    pub const ALL: &[Self] = &[Self::WebGl1, Self::WebGl2, Self::CanvasKitCpu, Self::CanvasKitGpu, Self::SkiaPython];
    pub const WEBGL: &[Self] = Self::ALL.split_at(2).0;
    pub const SKIA: &[Self] = Self::ALL.split_at(2).1;

    pub fn name(self) -> &'static str {
        match self {
            Self::WebGl1 => "webgl1",
            Self::WebGl2 => "webgl2",
            Self::CanvasKitCpu => "canvaskit-cpu",
            Self::CanvasKitGpu => "canvaskit-gpu",
            Self::SkiaPython => "skia-python",
        }
    }

    pub fn target(self) -> Target {
        match self {
            Self::WebGl1 => Target::Es100,
            Self::WebGl2 => Target::Es300,
            _ => Target::Sksl,
        }
    }

    pub fn draw(self, job: &Job) -> Result<Picture> {
        let server = if self == Self::SkiaPython { &PYTHON } else { &BROWSER };
        let request = serde_json::json!({ "consumer": self.name(), "job": job });
        match serde_json::from_str(&server.ask(&request.to_string())?)? {
            Reply::Outputs(outputs) => Ok(Picture::new(job.size, outputs)),
            Reply::Error(message) => Err(anyhow!(message)),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Outputs(BTreeMap<u32, Vec<u8>>),
    Error(String),
}

static BROWSER: Server = Server::new("node", "browser.js");
static PYTHON: Server = Server::new("python3", "skia_python.py");

pub fn stop_all() {
    BROWSER.stop();
    PYTHON.stop();
}

/// Starts on first use, and again after a shader has crashed or hung it.
struct Server {
    program: &'static str,
    script: &'static str,
    running: Mutex<Option<Running>>,
}

struct Running {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    const fn new(program: &'static str, script: &'static str) -> Self {
        Server { program, script, running: Mutex::new(None) }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<Running> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("consumers").join(self.script);
        let child = Command::new(self.program).arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {}; use tests/conformance/run", self.program))?;
        let replies = BufReader::new(child.stdout.take().context("no pipe from the server")?);
        Ok(Running { child, replies })
    }

    fn ask(&self, request: &str) -> Result<String> {
        let mut slot = self.lock();
        let mut running = slot.take().map_or_else(|| self.start(), Ok)?;
        writeln!(running.child.stdin.as_mut().context("no pipe to the server")?, "{request}")?;
        let mut reply = String::new();
        ensure!(running.replies.read_line(&mut reply)? > 0, "{} ended: {}", self.script, running.child.wait()?);
        *slot = Some(running);
        Ok(reply)
    }

    fn stop(&self) {
        if let Some(mut running) = self.lock().take() {
            // Waiting closes its input, which ends it.
            let _ = running.child.wait();
        }
    }
}
