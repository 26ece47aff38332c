//! Everything that can go wrong, by cause.

use std::path::PathBuf;

use crate::platform::Ability;

/// The result of anything in trefoil that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. The message names the cause and, where there is one, the fix.
///
/// `Debug` prints the same message, so that an error returned from `main` reads well.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(fmt = file_fault)]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A geometry's attributes or indices do not fit together.
    #[error("bad geometry: {0}")]
    Geometry(String),
    /// A picture or a texture's data cannot be used.
    #[error("bad picture: {0}")]
    Image(String),
    /// A value does not fit the shader: its name is not declared, or its type is another.
    #[error("{0}")]
    Uniform(String),
    /// A render target cannot be drawn to as asked.
    #[error("bad render target: {0}")]
    Target(String),
    /// Input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// The node was removed from its scene.
    #[error("this node was removed from its scene")]
    StaleNode,
    /// The id is of a node in another scene.
    #[error("this node belongs to another scene")]
    ForeignNode,
    /// A node was to become a child of itself or of its own descendant.
    #[error("a parent cycle: {0} cannot become a child of itself or of its own descendant")]
    ParentCycle(String),
    /// Nothing has the name, or is of the kind, that was asked for.
    #[error("{0}")]
    NotFound(String),
    /// A shader does not compile or link.
    #[error("{0}")]
    Shader(#[from] crate::Diagnostic),
    /// A model or a scene could not be loaded.
    #[cfg(any(feature = "model", feature = "three-json", feature = "shadertoy"))]
    #[error("{name}: {reason}")]
    #[non_exhaustive]
    Load {
        /// The file.
        name: String,
        /// What is wrong with it.
        reason: crate::LoadError,
    },
    /// No GL context could be made.
    #[error("{0}")]
    Context(String),
    /// The GL driver refused something.
    #[error("{0}")]
    Gl(String),
    /// An [`App`](crate::App) cannot run as it was asked to.
    #[error("{0}")]
    App(String),
    /// An error of your own, from frame code. [`Error::other`] makes it, and so does `?` on an `std::io::Error`.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
    /// The driver cannot do all that was asked, and something less was drawn in its place. It is a warning.
    #[error("{0}")]
    Reduced(String),
    /// A file is no font that can be drawn, or the font lacks what was asked of it.
    #[cfg(feature = "text")]
    #[error("{0}")]
    Font(String),
}

fn file_fault(path: &std::path::Path, source: &std::io::Error, out: &mut std::fmt::Formatter) -> std::fmt::Result {
    Ability::Files.assert_enabled();
    write!(out, "{}: {source}", path.display())
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::other(error)
    }
}

impl Error {
    /// Wraps any error, or a message, so that frame code can return it.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let picture = Headless::new(8, 8)?.frame(|_| {
    ///     let _speed: f32 = "fast".parse().map_err(trefoil::Error::other)?;
    ///     Ok(())
    /// });
    /// assert_eq!(picture.unwrap_err().to_string(), "invalid float literal");
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }

    /// Whether the picture may still be what was meant, as with a value that no uniform takes.
    pub fn is_warning(&self) -> bool {
        match self {
            Self::Uniform(_) | Self::Reduced(_) => true,
            Self::Shader(diagnostic) => diagnostic.is_warning(),
            _ => false,
        }
    }

    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        Ability::Files.enable();
        move |source| Self::File { path: path.into(), source }
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        #[cfg(target_arch = "wasm32")]
        LAST_PRINTED.set(Some(self.to_string()));
        std::fmt::Display::fmt(self, f)
    }
}

#[cfg(target_arch = "wasm32")]
thread_local! {
    /// The web has no stderr, and all that Rust does with an error from `main` is to print it there. This stands in.
    pub(crate) static LAST_PRINTED: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// `; did you mean `x`?` for the nearest of `known`, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    crate::glsl::nearest(name, known).map_or(String::new(), |other| format!("; did you mean `{other}`?"))
}
