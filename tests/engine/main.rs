//! The library, seen from outside.

mod three_json;
