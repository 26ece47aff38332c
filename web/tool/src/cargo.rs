//! Asking Cargo what there is to build, and building it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::{declaration, toolchain};

/// A binary target of a package.
#[derive(Clone)]
pub struct Binary {
    /// As in `cargo run --bin NAME`.
    pub name: String,
    /// The file that holds its `main`.
    pub source: PathBuf,
    /// Its package's name.
    pub package: String,
    /// The features without which Cargo does not build it.
    pub required_features: Vec<String>,
    /// The files and folders that its manifest declares for it.
    pub(crate) assets: Option<Vec<String>>,
    manifest: PathBuf,
    /// What its package calls trefoil, if it depends on it directly.
    engine: Option<String>,
    is_default: bool,
}

/// The Cargo workspace around a folder.
pub struct Workspace {
    /// Cargo's `target` folder.
    pub target: PathBuf,
    /// The binaries of all its packages.
    pub binaries: Vec<Binary>,
}

impl Workspace {
    /// Asks Cargo about the workspace that `folder` is in.
    pub fn find(folder: &Path) -> Result<Self> {
        let mut cargo = Command::new("cargo");
        let output = output_of(cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(folder))?;
        let metadata: Value = serde_json::from_slice(&output)?;
        let mut binaries = Vec::new();
        for package in list(&metadata["packages"]) {
            let is_default_package = list(&metadata["workspace_default_members"]).contains(&package["id"]);
            let is_engine = |dependency: &&Value| dependency["name"] == "trefoil" && dependency["kind"].is_null();
            let engine = list(&package["dependencies"]).iter().find(is_engine);
            let engine = engine.map(|engine| engine["rename"].as_str().unwrap_or("trefoil").to_owned());
            let targets = list(&package["targets"]).iter().filter(|target| target["kind"][0] == "bin");
            let names: Vec<String> = targets.clone().map(|target| text(&target["name"])).collect();
            let manifest = text(&package["manifest_path"]);
            for (target, name) in targets.zip(&names) {
                let assets = declaration::assets(&package["metadata"]["trefoil"], name, &names)
                    .with_context(|| format!("under `[package.metadata.trefoil]` in {manifest}"))?;
                let default_run = &package["default_run"];
                binaries.push(Binary {
                    name: name.clone(),
                    source: text(&target["src_path"]).into(),
                    package: text(&package["name"]),
                    assets,
                    manifest: manifest.clone().into(),
                    engine: engine.clone(),
                    required_features: list(&target["required-features"]).iter().map(text).collect(),
                    is_default: is_default_package && (default_run.is_null() || *default_run == target["name"]),
                });
            }
        }
        Ok(Self { target: text(&metadata["target_directory"]).into(), binaries })
    }

    /// The binary of this name, or the one that `cargo run` would run.
    pub fn binary(&self, name: Option<&str>) -> Result<Binary> {
        let wanted = |binary: &&Binary| name.map_or(binary.is_default, |name| binary.name == name);
        let all = self.binaries.iter().map(|binary| binary.name.as_str()).collect::<Vec<_>>().join(", ");
        match (self.binaries.iter().filter(wanted).collect::<Vec<_>>().as_slice(), name) {
            ([binary], _) => Ok((*binary).clone()),
            _ if all.is_empty() => bail!("this package has no binary; a program needs a `src/main.rs`"),
            ([], Some(name)) => bail!("there is no binary `{name}`; there are: {all}"),
            _ => bail!("name one of the binaries: {all}"),
        }
    }
}

/// What a build is tuned for.
#[derive(Clone, Copy)]
pub enum Profile {
    /// The smallest download. A shader that fails gets the browser's message at its line, and no advice.
    Release,
    /// A short wait, above all for several binaries: the engine is compiled only once.
    Quick,
    /// The shortest wait, for slow programs that check for overflows and GL errors.
    Debug,
}

impl Profile {
    /// Passed on the command line, so that a user's manifest needs nothing for the web.
    fn arguments(self) -> Vec<String> {
        let (name, settings): (_, &[_]) = match self {
            Profile::Release => ("web", &["inherits='release'", "opt-level='z'", "lto='fat'", "codegen-units=1"]),
            Profile::Quick => ("web-quick", &["inherits='release'", "opt-level='s'", "lto='off'", "incremental=true"]),
            Profile::Debug => ("web-debug", &["inherits='dev'"]),
        };
        // Stripping would remove the sections that wasm-bindgen reads.
        let common = ["panic='abort'", "debug=false", "strip='debuginfo'"];
        let settings = common.iter().chain(settings).map(|setting| format!("--config=profile.{name}.{setting}"));
        // Every browser since 2023 has SIMD, with which glam's code is both smaller and faster.
        let simd = format!("--config=target.{}.rustflags=['-Ctarget-feature=+simd128']", toolchain::TARGET);
        settings.chain([simd, format!("--profile={name}")]).collect()
    }
}

pub struct Compiled {
    pub modules: Vec<PathBuf>,
    pub bindgen_version: String,
}

pub fn compile(binaries: &[Binary], profile: Profile) -> Result<Compiled> {
    let first = binaries.first().context("there is nothing to build")?;
    toolchain::add_target()?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--message-format=json-render-diagnostics", "--target", toolchain::TARGET]);
    cargo.args(profile.arguments()).arg("--manifest-path").arg(&first.manifest);
    for Binary { name, package, required_features, engine, .. } in binaries {
        cargo.args(["--package", package, "--bin", name]);
        cargo.args(required_features.iter().map(|feature| format!("--features={package}/{feature}")));
        if let (Profile::Quick | Profile::Debug, Some(engine)) = (profile, engine) {
            cargo.arg(format!("--features={engine}/web-advice"));
        }
    }

    let (mut modules, mut bindgen_version) = (Vec::new(), None);
    for message in serde_json::Deserializer::from_slice(&output_of(&mut cargo)?).into_iter::<Value>() {
        let message = message?;
        modules.extend(message["executable"].as_str().map(PathBuf::from));
        if let Some((_, version)) = text(&message["package_id"]).split_once("#wasm-bindgen@") {
            bindgen_version = Some(version.to_owned());
        }
    }
    let bindgen_version = bindgen_version.with_context(|| format!("`{}` does not depend on trefoil", first.package))?;
    Ok(Compiled { modules, bindgen_version })
}

fn output_of(cargo: &mut Command) -> Result<Vec<u8>> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run `cargo`; is Rust installed?")?;
    ensure!(output.status.success(), "`cargo` failed");
    Ok(output.stdout)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
