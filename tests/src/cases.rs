//! Lists of scenes with three.js's pictures of them, as in `parity/cases/cases.json`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::metric::{Difference, Tolerance, strip};

/// One scene and its picture.
#[derive(Clone, Debug, Deserialize)]
pub struct Case {
    /// Unique within its group.
    pub name: String,
    /// Such as `shader`.
    pub group: String,
    /// What to render, relative to `folder`.
    pub input: String,
    /// Flags for `trefoil render`, with paths relative to `folder`.
    #[serde(default)]
    pub args: Vec<String>,
    /// Where the list is.
    #[serde(skip)]
    pub folder: PathBuf,
    reference: String,
    #[serde(default)]
    tolerance: Value,
}

/// The project's own cases.
pub fn parity() -> Vec<Case> {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("parity/cases/cases.json"))
}

/// The cases in a list. `TREFOIL_CASES=a,b` keeps only those with `a` or `b` in their [`Case::id`].
pub fn read(list: &Path) -> Vec<Case> {
    let text = fs::read(list).unwrap_or_else(|error| panic!("{}: {error}", list.display()));
    let mut cases: Vec<Case> = serde_json::from_slice(&text).expect("a list of cases");
    let wanted = std::env::var("TREFOIL_CASES").unwrap_or_default();
    cases.retain(|case| wanted.split(',').any(|part| case.id().contains(part)));
    for case in &mut cases {
        case.folder = list.parent().expect("a file is in a folder").into();
    }
    cases
}

/// Every `stride`th case of each group, from its first; or with `TREFOIL_ALL_CASES=1`, all of them.
pub fn sample(mut cases: Vec<Case>, stride: usize) -> Vec<Case> {
    let stride = if std::env::var_os("TREFOIL_ALL_CASES").is_some_and(|all| all == "1") { 1 } else { stride };
    cases.sort_by_key(|case| case.group.clone());
    cases.chunk_by(|a, b| a.group == b.group).flat_map(|group| group.iter().step_by(stride)).cloned().collect()
}

impl Case {
    /// `GROUP/NAME`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.group, self.name)
    }

    /// Where this case's picture goes in a folder of pictures: `GROUP/NAME.png`. Its folder is made.
    pub fn picture_in(&self, folder: &Path) -> PathBuf {
        fs::create_dir_all(folder.join(&self.group)).expect("a folder for pictures");
        folder.join(format!("{}.png", self.id()))
    }

    /// Compares a PNG with the reference. A failure leaves a strip of the two beside the PNG.
    pub fn compare(&self, picture: &Path) -> Result<Difference, String> {
        let open = |path: &Path| image::open(path).map_err(|error| format!("{}: {error}", path.display()));
        let (reference, ours) = (open(&self.folder.join(&self.reference))?.into_rgb8(), open(picture)?.into_rgb8());
        if reference.dimensions() != ours.dimensions() {
            return Err(format!("the size is {:?}, not {:?}", ours.dimensions(), reference.dimensions()));
        }
        let difference = Difference::measure(&reference, &ours, self.tolerance());
        if difference.passes() {
            return Ok(difference);
        }
        let path = picture.with_extension("strip.png");
        strip(&reference, &ours, self.tolerance()).save(&path).map_err(|error| error.to_string())?;
        Err(format!("{difference}; see {}", path.display()))
    }

    fn tolerance(&self) -> Tolerance {
        let base = match self.tolerance.as_str().or(self.tolerance["base"].as_str()) {
            None | Some("exact") => Tolerance::EXACT,
            Some("lit") => Tolerance::LIT,
            Some(other) => panic!("{}: no tolerance is called {other}", self.id()),
        };
        let given = |key| self.tolerance[key].as_f64();
        Tolerance {
            levels: given("levels").map_or(base.levels, |levels| levels as u8),
            bad: given("bad").unwrap_or(base.bad),
            mean: given("mean").unwrap_or(base.mean),
        }
    }
}

/// Has `draw` write each case's picture to the path it is given under `folder`, and panics with every failure.
/// For pictures that are there already, `draw` does nothing.
pub fn assert_all_pass(cases: &[Case], folder: &Path, draw: impl Fn(&Case, &Path) -> Result<(), String>) {
    let failures: Vec<_> = (cases.iter())
        .filter_map(|case| {
            let picture = case.picture_in(folder);
            let failure = draw(case, &picture).and_then(|()| case.compare(&picture)).err()?;
            Some(format!("{}: {failure}", case.id()))
        })
        .collect();
    assert!(failures.is_empty(), "{} of {} cases failed:\n{}", failures.len(), cases.len(), failures.join("\n"));
}
