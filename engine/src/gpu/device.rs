//! GL objects that delete themselves.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glow::HasContext;

use super::Gpu;
use crate::assets::fresh_id;
use crate::{Error, Result};

pub(super) struct Device {
    pub gl: Arc<glow::Context>,
    objects: AtomicUsize,
}

impl Device {
    #[allow(clippy::arc_with_non_send_sync, reason = "the context is `Send` everywhere but on the web")]
    pub fn new(gl: Arc<glow::Context>) -> Arc<Self> {
        Arc::new(Self { gl, objects: AtomicUsize::new(0) })
    }

    pub fn create<T: Kind>(self: &Arc<Self>) -> Result<Owned<T>> {
        let raw =
            T::create(&self.gl).map_err(|why| Error::Gl(format!("the driver could not make an object: {why}")))?;
        self.objects.fetch_add(1, Relaxed);
        Ok(Owned { raw, serial: fresh_id(), device: self.clone() })
    }

    pub fn object_count(&self) -> usize {
        self.objects.load(Relaxed)
    }
}

pub(super) struct Owned<T: Kind> {
    pub raw: T::Raw,
    /// Unlike GL's names, never used again, so the state cache cannot take a new object for a deleted one.
    pub serial: u64,
    device: Arc<Device>,
}

impl<T: Kind> Drop for Owned<T> {
    fn drop(&mut self) {
        T::delete(self.raw, &self.device.gl);
        self.device.objects.fetch_sub(1, Relaxed);
    }
}

pub(super) trait Kind {
    type Raw: Copy;
    fn create(gl: &glow::Context) -> Result<Self::Raw, String>;
    fn delete(raw: Self::Raw, gl: &glow::Context);
}

macro_rules! kinds {
    ($($kind:ident = $raw:ident: $create:ident, $delete:ident;)*) => {$(
        pub(super) enum $kind {}

        impl Kind for $kind {
            type Raw = glow::$raw;

            fn create(gl: &glow::Context) -> Result<Self::Raw, String> {
                // SAFETY: no sizes are involved.
                unsafe { gl.$create() }
            }

            fn delete(raw: Self::Raw, gl: &glow::Context) {
                // SAFETY: `Owned` deletes each object once.
                unsafe { gl.$delete(raw) }
            }
        }
    )*};
}

kinds! {
    GlBuffer = Buffer: create_buffer, delete_buffer;
    GlFramebuffer = Framebuffer: create_framebuffer, delete_framebuffer;
    GlProgram = Program: create_program, delete_program;
    GlRenderbuffer = Renderbuffer: create_renderbuffer, delete_renderbuffer;
    GlTexture = Texture: create_texture, delete_texture;
    GlVertexArray = VertexArray: create_vertex_array, delete_vertex_array;
}

/// Bytes on the GPU. It is made when first filled.
#[derive(Default)]
pub(crate) struct Buffer(Option<Owned<GlBuffer>>);

impl Buffer {
    pub(super) fn raw(&self) -> Option<glow::Buffer> {
        self.0.as_ref().map(|owned| owned.raw)
    }

    /// Leaves it bound to `binding`. WebGL lets a buffer that has held indices hold nothing else.
    pub(super) fn fill(&mut self, device: &Arc<Device>, binding: u32, bytes: &[u8]) -> Result<()> {
        if i32::try_from(bytes.len()).is_err() {
            return Err(Error::TooLarge(format!("a buffer of {} bytes is too large: the limit is 2 GiB", bytes.len())));
        }
        let usage = match (binding, &self.0) {
            (glow::PIXEL_UNPACK_BUFFER, _) => glow::STREAM_DRAW,
            (_, Some(_)) => glow::DYNAMIC_DRAW,
            (_, None) => glow::STATIC_DRAW,
        };
        if self.0.is_none() {
            self.0 = Some(device.create()?);
        }
        // SAFETY: the size is the slice's own.
        unsafe {
            device.gl.bind_buffer(binding, self.raw());
            device.gl.buffer_data_u8_slice(binding, bytes, usage);
        }
        Ok(())
    }
}

impl Gpu {
    /// Fills a buffer that will be read as an attribute.
    pub fn fill(&mut self, buffer: &mut Buffer, bytes: &[u8]) -> Result<()> {
        buffer.fill(&self.device, glow::ARRAY_BUFFER, bytes)
    }
}
