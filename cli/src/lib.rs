//! The `trefoil` command. It is a library too, so that a browser can run `render` for the picture tests.

mod clips;
mod commands;
mod flags;
mod kind;
mod messages;
mod setup;
mod shaders;
mod shadertoy;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use commands::render::render_to_image;

const EXAMPLES: &str = "\
Examples:
  trefoil view waves.frag                          watch a shader while you edit it
  trefoil render fox.glb --frag toon.frag -o fox.png
  trefoil check waves.frag                         find its mistakes
  trefoil trace waves.frag --pixel 120,80          each value that a pixel stores
  trefoil explain scene.json                       why is the picture empty?

Exit status: 0 done (perhaps with warnings), 1 bad input, 2 bad usage.";

/// Render, view, check and debug shaders, models and three.js scenes.
#[derive(Parser)]
#[command(name = "trefoil", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Render(commands::render::Render),
    Check(commands::check::Check),
    Probe(commands::probe::Probe),
    Trace(commands::trace::Trace),
    Explain(commands::explain::Explain),
    #[cfg(not(target_arch = "wasm32"))]
    View(commands::view::View),
    #[cfg(not(target_arch = "wasm32"))]
    Lsp(commands::lsp::Lsp),
    Completions(commands::completions::Completions),
}

/// Why a command did not do its work.
#[derive(Debug)]
pub enum Failure {
    /// A file is missing or wrong. The exit status is 1.
    Input(String),
    /// The flags do not fit each other or the input. The exit status is 2.
    Usage(String),
    /// Bad input, of which the user has been told already.
    Reported,
}

impl From<trefoil::Error> for Failure {
    fn from(error: trefoil::Error) -> Self {
        Self::Input(error.to_string())
    }
}

type Outcome<T = ()> = Result<T, Failure>;

/// Runs the command line that the process was given.
pub fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    messages::install();
    let outcome = match command {
        Command::Render(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Probe(command) => command.run(),
        Command::Trace(command) => command.run(),
        Command::Explain(command) => command.run(),
        #[cfg(not(target_arch = "wasm32"))]
        Command::View(command) => command.run(),
        #[cfg(not(target_arch = "wasm32"))]
        Command::Lsp(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if let Failure::Input(message) | Failure::Usage(message) = &failure {
        log::error!("{message}");
    }
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}
