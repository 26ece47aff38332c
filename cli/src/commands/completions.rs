//! `trefoil completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Cli, Outcome, messages};

const EXAMPLES: &str = "\
Examples:
  trefoil completions bash > ~/.local/share/bash-completion/completions/trefoil
  trefoil completions fish > ~/.config/fish/completions/trefoil.fish";

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "trefoil", &mut script);
        messages::print(String::from_utf8_lossy(&script))
    }
}
