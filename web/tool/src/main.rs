//! The `trefoil-web` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use trefoil_web::{Profile, Server, Workspace};

/// Builds a trefoil program for the web and serves it.
///
/// Run it where you would run `cargo run`. The folder that it writes can be put on any static host.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The binary to build [default: the one that `cargo run` runs]
    name: Option<String>,
    /// Where to write the files [default: target/site/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the files and exit
    #[arg(long)]
    no_serve: bool,
    /// The port to serve on, at 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Take longer to build, for the smallest download; shader errors then come without advice
    #[arg(long)]
    release: bool,
}

fn main() -> ExitCode {
    match build_and_serve(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn build_and_serve(arguments: Arguments) -> Result<()> {
    let workspace = Workspace::find(Path::new("."))?;
    let binary = workspace.binary(arguments.name.as_deref())?;
    let out = arguments.out.unwrap_or_else(|| workspace.target.join("site").join(&binary.name));
    // Before the build, so that a port in use is known at once.
    let server = (!arguments.no_serve).then(|| Server::bind(arguments.port)).transpose()?;
    let profile = if arguments.release { Profile::Release } else { Profile::Quick };
    for program in trefoil_web::build(&[binary], profile, Path::new("."), &out)? {
        trefoil_web::write(&out.join("index.html"), program.page())?;
    }
    eprintln!("Wrote {}", out.display());
    server.inspect(|server| server.serve(&out));
    Ok(())
}
