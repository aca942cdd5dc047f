//! The real consumers. Each lives in a server that reads a job from one line and answers on one line.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use spv2sl::Target;

use crate::job::Job;
use crate::picture::Picture;

/// Those that name no driver or browser are Chromium's on SwiftShader, or need neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consumer {
    WebGl1,
    WebGl2,
    MesaWebGl1,
    MesaWebGl2,
    FirefoxWebGl1,
    FirefoxWebGl2,
    CanvasKitCpu,
    CanvasKitGpu,
    MesaCanvasKitGpu,
    SkiaPython,
    /// CanvasKit on WebGL 2, under `#version 300`.
    CanvasKit300,
    /// The CPU back ends of CanvasKit 0.33 and 0.38, whose Skia is that of these systems.
    Android13,
    Android14,
}

impl Consumer {
    pub const ALL: &[Self] = &[
        Self::WebGl1,
        Self::WebGl2,
        Self::MesaWebGl1,
        Self::MesaWebGl2,
        Self::FirefoxWebGl1,
        Self::FirefoxWebGl2,
        Self::CanvasKitCpu,
        Self::CanvasKitGpu,
        Self::MesaCanvasKitGpu,
        Self::SkiaPython,
        Self::CanvasKit300,
        Self::Android13,
        Self::Android14,
    ];
    pub const WEBGL: &[Self] = Self::ALL.split_at(6).0;
    pub const SKIA: &[Self] = Self::ALL.split_at(6).1;
    pub const ANDROID: &[Self] = &[Self::Android13, Self::Android14];

    /// Its name, its server, and the API that the server is asked to draw with.
    fn parts(self) -> (&'static str, &'static Server, &'static str) {
        match self {
            Self::WebGl1 => ("webgl1", &SWIFTSHADER, "webgl1"),
            Self::WebGl2 => ("webgl2", &SWIFTSHADER, "webgl2"),
            Self::MesaWebGl1 => ("mesa-webgl1", &MESA, "webgl1"),
            Self::MesaWebGl2 => ("mesa-webgl2", &MESA, "webgl2"),
            Self::FirefoxWebGl1 => ("firefox-webgl1", &FIREFOX, "webgl1"),
            Self::FirefoxWebGl2 => ("firefox-webgl2", &FIREFOX, "webgl2"),
            Self::CanvasKitCpu => ("canvaskit-cpu", &SWIFTSHADER, "canvaskit-cpu"),
            Self::CanvasKitGpu => ("canvaskit-gpu", &SWIFTSHADER, "canvaskit-gpu"),
            Self::MesaCanvasKitGpu => ("mesa-canvaskit-gpu", &MESA, "canvaskit-gpu"),
            Self::SkiaPython => ("skia-python", &PYTHON, "skia"),
            Self::CanvasKit300 => ("canvaskit-300", &SWIFTSHADER, "canvaskit-gpu"),
            Self::Android13 => ("canvaskit-0.33", &CANVASKIT_33, "canvaskit-cpu"),
            Self::Android14 => ("canvaskit-0.38", &CANVASKIT_38, "canvaskit-cpu"),
        }
    }

    pub fn name(self) -> &'static str {
        self.parts().0
    }

    pub fn target(self) -> Target {
        match self {
            Self::WebGl1 | Self::MesaWebGl1 | Self::FirefoxWebGl1 => Target::Es100,
            Self::WebGl2 | Self::MesaWebGl2 | Self::FirefoxWebGl2 => Target::Es300,
            Self::CanvasKitCpu | Self::CanvasKitGpu | Self::MesaCanvasKitGpu | Self::SkiaPython => Target::Sksl,
            Self::CanvasKit300 => Target::Sksl300,
            Self::Android13 | Self::Android14 => Target::Agsl,
        }
    }

    pub fn is_on_mesa(self) -> bool {
        use Consumer::*;
        matches!(self, MesaWebGl1 | MesaWebGl2 | MesaCanvasKitGpu | FirefoxWebGl1 | FirefoxWebGl2)
    }

    fn is_known_to_lack(self, extension: &str) -> bool {
        self == Self::MesaWebGl1 && extension == "EXT_shader_texture_lod"
    }

    pub fn draw(self, job: &Job) -> Result<Picture> {
        let (_, server, api) = self.parts();
        let request = serde_json::json!({ "api": api, "job": job });
        match serde_json::from_str(&server.ask(&request.to_string())?)? {
            Reply::Outputs(mut outputs) => {
                // Skia has one picture, whichever location it stands for.
                if let (true, [output]) = (self.target().is_skia(), &job.outputs[..]) {
                    outputs = outputs.into_values().map(|pixels| (output.location, pixels)).collect();
                }
                Ok(Picture::new(job.size, outputs))
            }
            Reply::NoExtension(name) if self.is_known_to_lack(&name) => {
                Err(KnownGap(format!("the driver lacks {name}")).into())
            }
            Reply::NoExtension(name) => Err(anyhow!("there is no extension {name}")),
            Reply::Error(message) => Err(anyhow!(message)),
        }
    }

    /// Why CanvasKit does not load `source`, if it does not.
    pub fn complaint_about(self, source: &str) -> Result<Option<String>> {
        let request = serde_json::json!({ "api": "canvaskit-load", "job": { "fragment": source } });
        let reply = serde_json::from_str(&self.parts().1.ask(&request.to_string())?)?;
        Ok(if let Reply::Error(message) = reply { Some(message) } else { None })
    }

    /// Makes its browser lose every WebGL context, as a crash of the GPU process does.
    pub fn lose_contexts(self) -> Result<()> {
        let lost: u32 = serde_json::from_str(&self.parts().1.ask(r#"{"api": "lose-contexts"}"#)?)?;
        ensure!(lost > 0, "there was no context to lose");
        Ok(())
    }
}

/// The test needs what the consumer is known to lack, and has just been seen to lack.
#[derive(Debug)]
pub struct KnownGap(pub String);

impl fmt::Display for KnownGap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for KnownGap {}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Outputs(BTreeMap<u32, Vec<u8>>),
    NoExtension(String),
    Error(String),
}

static SWIFTSHADER: Server = Server::new(&["node", "chromium.js", "SwiftShader"]);
static MESA: Server = Server::new(&["node", "chromium.js", "llvmpipe"]);
static FIREFOX: Server = Server::new(&["xvfb-run", "--auto-servernum", "node", "firefox.js"]);
static PYTHON: Server = Server::new(&["python3", "skia_python.py"]);
static CANVASKIT_33: Server = Server::new(&["node", "old_canvaskit.js", "0.33"]);
static CANVASKIT_38: Server = Server::new(&["node", "old_canvaskit.js", "0.38"]);

pub fn stop_all() {
    [&SWIFTSHADER, &MESA, &FIREFOX, &PYTHON, &CANVASKIT_33, &CANVASKIT_38].into_iter().for_each(Server::stop);
}

/// Starts on first use, and again after a shader has crashed or hung it, or it has lost a WebGL context.
struct Server {
    /// It is run in `consumers/`.
    command: &'static [&'static str],
    running: Mutex<Option<Running>>,
}

struct Running {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    const fn new(command: &'static [&'static str]) -> Self {
        Server { command, running: Mutex::new(None) }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<Running> {
        let (program, folder) = (self.command[0], Path::new(env!("CARGO_MANIFEST_DIR")).join("consumers"));
        let mut command = Command::new(program);
        let child =
            command.args(&self.command[1..]).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {program}; use tests/conformance/run"))?;
        let replies = BufReader::new(child.stdout.take().context("no pipe from the server")?);
        Ok(Running { child, replies })
    }

    fn ask(&self, request: &str) -> Result<String> {
        let mut slot = self.lock();
        // An earlier job may have lost the context, so this one gets a second try in a new browser.
        for _ in 0..2 {
            let mut running = slot.take().map_or_else(|| self.start(), Ok)?;
            writeln!(running.child.stdin.as_mut().context("no pipe to the server")?, "{request}")?;
            let mut reply = String::new();
            ensure!(running.replies.read_line(&mut reply)? > 0, "{:?} ended: {}", self.command, running.child.wait()?);
            if reply.trim_end() != r#""context_lost""# {
                *slot = Some(running);
                return Ok(reply);
            }
            eprintln!("\n{:?} lost a WebGL context, and will be started again", self.command);
            running.child.wait()?;
        }
        Err(anyhow!("the job loses the WebGL context, even in a new browser"))
    }

    fn stop(&self) {
        if let Some(mut running) = self.lock().take() {
            // Waiting closes its input, which ends it.
            let _ = running.child.wait();
        }
    }
}
