//! Every parity case against three.js's picture, batched and not. It is here so that a plain `cargo test` runs it.

use std::path::Path;

use trefoil_tests::cases::{self, Case};

/// A flag's value, such as `a.vert` or `uMap=a.png`, with a file of the case's folder named in full.
fn located(case: &Case, argument: &str) -> String {
    let (name, value) = argument.split_at(argument.find('=').map_or(0, |at| at + 1));
    let file = case.folder.join(value);
    if file.is_file() { format!("{name}{}", file.display()) } else { argument.into() }
}

fn check(folder: &str, flags: &[&str]) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("parity").join(folder);
    cases::assert_all_pass(&cases::parity(), &folder, |case, picture| {
        let arguments = [&case.input].into_iter().chain(&case.args).map(String::as_str).chain(flags.iter().copied());
        let arguments: Vec<String> = arguments.map(|argument| located(case, argument)).collect();
        let image = trefoil_cli::render_to_image(&arguments).map_err(|failure| format!("{failure:?}"))?;
        image.save(picture).map_err(|error| error.to_string())
    });
}

#[test]
fn batched() {
    check("batched", &[]);
}

#[test]
fn unbatched() {
    check("unbatched", &["--no-batch"]);
}
