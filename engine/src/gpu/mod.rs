//! The only layer that calls GL: programs, buffers, textures and targets, with a cache of GL's state.
//!
//! Each `unsafe` block here rests on one fact, which `Renderer::new` asks of its caller: the context is current on
//! this thread. Beyond that, GL trusts the sizes that it is given, and each block says why its sizes are right.

mod background;
#[cfg(feature = "ktx2")]
mod compressed;
mod device;
#[cfg(feature = "video")]
mod films;
mod layers;
mod limits;
mod mesh;
#[cfg(not(target_arch = "wasm32"))]
mod pace;
mod program;
mod reduce;
mod state;
mod table;
mod target;
mod texture;
mod uniform;

use std::sync::Arc;

use foldhash::HashMap;
use glow::HasContext;

pub(crate) use self::device::Buffer;
use self::device::{Device, GlVertexArray, Owned};
pub(crate) use self::limits::Limits;
pub(crate) use self::mesh::{DrawCall, Mesh};
pub(crate) use self::program::{Executable, Failure, Input, InputKind};
pub(crate) use self::table::Table;
pub(crate) use self::target::{Destination, Region};
pub(crate) use self::texture::SamplerKind;
use crate::assets::Life;
use crate::{Error, Result};

/// The GPU's copies of assets. Each is made on first use and goes with the asset's last handle.
pub(crate) struct Gpu {
    device: Arc<Device>,
    pub limits: Limits,
    pub background: background::Background,
    bound: state::Bound,
    vertex_array: Owned<GlVertexArray>,
    meshes: HashMap<u64, (Life, Mesh)>,
    textures: HashMap<u64, (Life, texture::Stored)>,
    targets: HashMap<u64, (Life, target::Stored)>,
    /// What a sampler reads when it has no texture.
    blanks: HashMap<SamplerKind, crate::Texture>,
    /// What had to be reduced to fit the driver, and has not been reported yet.
    pub warnings: Vec<Error>,
    #[cfg(feature = "video")]
    pub films: films::Films,
    #[cfg(not(target_arch = "wasm32"))]
    last_frame: Option<pace::Fence>,
}

impl Gpu {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let limits = Limits::query(&gl)?;
        let device = Device::new(gl);
        Ok(Self {
            vertex_array: device.create()?,
            device,
            limits,
            background: Default::default(),
            bound: state::Bound::default(),
            meshes: HashMap::default(),
            textures: HashMap::default(),
            targets: HashMap::default(),
            blanks: HashMap::default(),
            warnings: Vec::new(),
            #[cfg(feature = "video")]
            films: Default::default(),
            #[cfg(not(target_arch = "wasm32"))]
            last_frame: None,
        })
    }

    /// Frees the copies of assets that are gone.
    pub fn sweep(&mut self) {
        self.drop_started();
        self.meshes.retain(|_, (life, _)| !life.is_over());
        self.targets.retain(|_, (life, _)| !life.is_over());
        self.textures.retain(|_, (life, _)| !life.is_over());
        // A sweep takes as long as the largest that the map has been.
        self.meshes.shrink_to(4 * self.meshes.len() + 256);
        self.textures.shrink_to(4 * self.textures.len() + 256);
    }

    /// How many GL objects are alive.
    pub fn object_count(&self) -> usize {
        self.device.object_count()
    }

    /// Starts the GPU on what was asked for so far.
    pub fn flush(&self) {
        // SAFETY: no sizes are involved.
        unsafe { self.device.gl.flush() }
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: no sizes are involved.
        unsafe { self.device.gl.finish() }
    }

    /// Fails if GL has flagged an error since the last check. It makes the CPU wait for the driver.
    pub fn check(&self) -> Result<()> {
        // SAFETY: no sizes are involved.
        match unsafe { self.device.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(Error::TooLarge("the GPU is out of memory".into())),
            code => Err(Error::Gl(format!("GL error {code:#06x}"))),
        }
    }
}
