//! `cargo site`: builds the front page, the guide, the gallery, the playground and the API's docs as static files, and
//! serves them.

mod api;
mod book;
mod demo;
mod gallery;
mod markdown;
mod playground;
mod site;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::Parser;
use trefoil_web::{Profile, Server, Workspace, run, write};

use self::demo::Demo;
use self::site::Site;

const DEMOS: &str = "trefoil-demos";
const PLAYGROUND: &str = "trefoil-playground";
const TESTS: &str = "trefoil-browser-tests";

/// Builds the site, and serves it.
#[derive(Parser)]
struct Arguments {
    /// The demos to build; the others get a still picture [default: all]
    demos: Vec<String>,
    /// Where to write the files [default: target/site/gallery]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the files and exit
    #[arg(long)]
    no_serve: bool,
    /// The port to serve on, at 127.0.0.1; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Take far longer to build, for the smallest downloads
    #[arg(long)]
    release: bool,
    /// Build far sooner, for large and slow programs
    #[arg(long, conflicts_with = "release")]
    debug: bool,
    /// The git address at which a visitor's crate finds trefoil [default: the path of this checkout]
    #[arg(long, value_name = "URL")]
    repository: Option<String>,
    /// What `cargo doc` has written [default: run it]
    #[arg(long, value_name = "DIR")]
    api: Option<PathBuf>,
    /// Add the programs that the browser tests open
    #[arg(long)]
    with_tests: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")).to_owned();
    let workspace = Workspace::find(&root)?;
    arguments.demos.iter().try_for_each(|name| workspace.binary(Some(name)).map(drop))?;
    let out = std::path::absolute(arguments.out.clone().unwrap_or_else(|| workspace.target.join("site/gallery")))?;
    let server = (!arguments.no_serve).then(|| Server::bind(arguments.port)).transpose()?;
    bundle_scripts(&root.join("web"), &out)?;

    // One build for all, so that they share one copy of the engine. It is also why a page can edit a demo's shaders:
    // the playground turns on the cargo feature for that.
    let packages: &[&str] = if arguments.with_tests { &[DEMOS, PLAYGROUND, TESTS] } else { &[DEMOS, PLAYGROUND] };
    let is_wanted = |demo: &String| arguments.demos.is_empty() || arguments.demos.contains(demo);
    let mut binaries = workspace.binaries.clone();
    binaries.retain(|binary| packages.contains(&binary.package.as_str()));
    binaries.retain(|binary| binary.package != DEMOS || is_wanted(&binary.name));
    let profile = match arguments {
        Arguments { release: true, .. } => Profile::Release,
        Arguments { debug: true, .. } => Profile::Debug,
        _ => Profile::Quick,
    };
    let programs = trefoil_web::build(&binaries, profile, &root, &out)?;
    for program in programs.iter().filter(|program| program.binary.package == TESTS) {
        write(&out.join(format!("{}.html", program.binary.name)), program.page())?;
    }

    let demos = workspace.binaries.iter().filter(|binary| binary.package == DEMOS);
    let demos = demos.map(|binary| Demo::read(binary, &programs)).collect::<Result<_>>()?;
    let site = Site { root, out, demos, repository: arguments.repository };
    site.write_front_page()?;
    gallery::write_pages(&site)?;
    book::write_pages(&site)?;
    playground::write_page(&site)?;
    api::write_pages(&site, arguments.api, &workspace.target)?;
    eprintln!("Wrote {}", site.out.display());
    server.inspect(|server| server.serve(&site.out));
    Ok(())
}

fn bundle_scripts(web: &Path, out: &Path) -> Result<()> {
    let npm = || Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    if !web.join("node_modules").exists() {
        run(npm().args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]).current_dir(web))?;
    }
    run(npm().args(["run", "--silent", "bundle", "--", &format!("--outdir={}", out.display())]).current_dir(web))
}
