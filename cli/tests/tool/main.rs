//! The `trefoil` command, run as a user runs it.

mod bad_input;
mod models;
mod parity;
mod platforms;
mod render;
mod support;
