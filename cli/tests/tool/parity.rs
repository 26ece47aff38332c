//! Parity cases through the tool, against three.js's picture, with no warning and no GL error.

use std::path::Path;

use trefoil_tests::cases::{self, Case};

use crate::support::{Run, trefoil};

/// The one case that sets a uniform which its shader does not declare, and so must be warned of it.
const EXPECTED_WARNING: (&str, &str) = ("shader/uniform-unset-and-unused", "uNotInTheShader");

fn draw(case: &Case, picture: &Path) -> Result<(), String> {
    let run = Run::of(trefoil(&case.folder).args(["render", &case.input, "-o"]).arg(picture).args(&case.args));
    let as_expected = match EXPECTED_WARNING {
        (id, name) if id == case.id() => run.stderr.matches("warning").count() == 1 && run.stderr.contains(name),
        _ => run.stderr.is_empty(),
    };
    if run.status == Some(0) && as_expected { Ok(()) } else { Err(format!("exit {:?}: {}", run.status, run.stderr)) }
}

#[test]
fn the_cases_are_drawn_quietly() {
    let cases = cases::sample(cases::parity(), 10);
    cases::assert_all_pass(&cases, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("parity/tool"), draw);
}
