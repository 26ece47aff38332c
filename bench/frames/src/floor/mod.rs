//! Hand-written, single-threaded raw GL. Each workload is written in several ways, and its floor is the fastest.

mod crowd;
mod cubes;
mod gl;
mod lit;

use crate::Entry;
use crate::workload::Kind;

pub fn ways(kind: Kind) -> Vec<Entry> {
    let merged: Entry = ("one merged buffer", cubes::merged);
    let instanced: Entry = ("instanced", |stage, work| cubes::instanced(stage, work, false, 1));
    let bundled: Entry = ("64 cubes an instance", |stage, work| cubes::instanced(stage, work, true, 1));
    match kind {
        Kind::Moving | Kind::Materials => vec![
            instanced,
            bundled,
            ("instanced, in overlapped slices", |stage, work| cubes::instanced(stage, work, false, 8)),
            ("64 cubes an instance, in overlapped slices", |stage, work| cubes::instanced(stage, work, true, 8)),
        ],
        Kind::Static => vec![instanced, bundled, merged],
        Kind::Unique => vec![merged],
        Kind::Lit => vec![
            ("instanced", |stage, work| lit::cubes(stage, work, false)),
            ("64 cubes an instance", |stage, work| lit::cubes(stage, work, true)),
        ],
        Kind::Crowd => vec![("instanced", crowd::characters)],
    }
}
