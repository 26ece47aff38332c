//! A server of static files, for this computer only.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response};

use crate::assets::plain_name;

/// A port on 127.0.0.1.
pub struct Server(tiny_http::Server);

impl Server {
    /// Takes the port, or any free one for 0.
    pub fn bind(port: u16) -> Result<Self> {
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        server
            .map(Self)
            .map_err(|error| anyhow!("cannot serve on port {port}: {error}\nhelp: choose another with --port"))
    }

    /// Prints the address, and serves `folder` until the process is stopped.
    pub fn serve(&self, folder: &Path) {
        println!("http://{}/", self.0.server_addr());
        eprintln!("Open that address in a browser. Ctrl+C stops the server.");
        std::thread::scope(|scope| {
            for request in self.0.incoming_requests() {
                // An error here only means that the browser went away.
                scope.spawn(|| answer(request, folder).ok());
            }
        });
    }
}

fn answer(request: Request, folder: &Path) -> std::io::Result<()> {
    let Some((file, path)) = locate(request.url(), folder).and_then(|path| Some((File::open(&path).ok()?, path)))
    else {
        return request.respond(Response::from_string("not found").with_status_code(404));
    };
    let headers = [("Content-Type", media_type(&path)), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
    request.respond(headers.fold(Response::from_file(file), Response::with_header))
}

fn locate(url: &str, folder: &Path) -> Option<PathBuf> {
    let name = percent_decode_str(url.split('?').next()?).decode_utf8().ok()?;
    let path = folder.join(plain_name(Path::new(name.trim_start_matches('/')))?);
    Some(if path.is_dir() { path.join("index.html") } else { path })
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_stays_inside_the_folder() {
        let locate = |url| locate(url, Path::new("site"));
        assert_eq!(locate("/a/../f%C3%BC%20r.png?v=1"), Some("site/fü r.png".into()));
        assert_eq!(locate("/../Cargo.toml"), None);
        assert_eq!(locate("/%2e%2e/Cargo.toml"), None);
    }
}
