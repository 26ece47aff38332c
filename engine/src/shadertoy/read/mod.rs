//! From a shader's text to its plan, with its channels filled.

mod json;
mod plain;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::media::{Feed, Shelf};
use super::plan::{Content, Plan};
use crate::load::Files;
use crate::{Error, Loader, NameOrIndex, Result, Source, glsl};

/// All that it takes to read a shader, and to read it again.
#[derive(Clone)]
pub(super) struct Recipe {
    loader: Loader,
    text: Text,
    /// Which shader of a list, if that has been said.
    choice: Option<usize>,
    /// Files that take the place of what the channels name.
    pub fillings: [Option<PathBuf>; 4],
}

#[derive(Clone)]
pub(super) enum Text {
    Json(PathBuf),
    Bytes(Arc<[u8]>),
    /// The Image tab, and files that need not be read from disk.
    Plain(Source, Vec<Source>),
}

pub(super) struct Loaded {
    pub plan: Plan,
    /// For each of the plan's tabs.
    pub feeds: Vec<[Option<Feed>; 4]>,
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) || crate::load::is_json(path)
}

pub(super) fn recognizes(path: &Path) -> bool {
    if is_json(path) {
        Files::open(&Loader::new(), path).is_ok_and(|(_, bytes)| json::recognizes(&bytes))
    } else {
        Source::load(path).is_ok_and(|source| glsl::shadertoy::is_tab(&source.as_file()))
    }
}

impl Text {
    pub fn at(path: &Path, loader: &Loader) -> Result<Self> {
        if is_json(path) {
            return Ok(Self::Json(path.into()));
        }
        Ok(Self::Plain(loader.root.iter().fold(Source::load(path)?, Source::confined_to), Vec::new()))
    }
}

impl Recipe {
    pub fn new(loader: &Loader, text: Text) -> Self {
        Self { loader: loader.clone(), text, choice: None, fillings: Default::default() }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.text, Text::Plain(..))
    }

    /// What messages call it.
    fn name(&self) -> String {
        match &self.text {
            Text::Json(path) => path.display().to_string(),
            Text::Bytes(_) => "the JSON".into(),
            Text::Plain(image, _) => image.as_file().name,
        }
    }

    /// Its name without the folder.
    pub fn title(&self) -> String {
        Path::new(&self.name()).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn choose(&mut self, shader: NameOrIndex) -> Result<()> {
        if self.is_plain() {
            return Err(Error::NotFound(format!("{} is one shader, and no list to choose from", self.name())));
        }
        self.choice = Some(self.shaders(&self.files())?.find(shader)?);
        Ok(())
    }

    /// Also gives every file that was asked for, since making a missing one may mend it.
    pub fn load(&self) -> (Result<Loaded>, Vec<PathBuf>) {
        let files = self.files();
        (self.read(&files), files.into_paths())
    }

    fn files(&self) -> Files {
        match &self.text {
            Text::Json(path) => Files::beside(&self.loader, path),
            Text::Bytes(_) => Files::for_bytes(&self.loader),
            Text::Plain(image, _) => Files::beside(&self.loader, &image.as_file().path),
        }
    }

    fn shaders(&self, files: &Files) -> Result<json::Shaders> {
        let shaders = match &self.text {
            Text::Json(path) => {
                files.read_path(path, &self.name()).and_then(|bytes| json::Shaders::read(&bytes, files))
            }
            Text::Bytes(bytes) => json::Shaders::read(bytes, files),
            Text::Plain(..) => Ok(json::Shaders::default()),
        };
        shaders.map_err(|reason| reason.within(&self.name()))
    }

    /// A tab of a JSON file. With no root, bytes have no folder, and so may include no file at all.
    fn source(&self, tab: &str, code: &str) -> Source {
        let root = self.loader.root.clone();
        match &self.text {
            Text::Json(path) => {
                root.into_iter().fold(Source::new(format!("{}#{tab}", path.display()), code), Source::confined_to)
            }
            _ => Source::new(tab, code).confined_to(root.unwrap_or_else(|| "no files".into())),
        }
    }

    fn read(&self, files: &Files) -> Result<Loaded> {
        let name = self.name();
        let mut plan = match &self.text {
            Text::Plain(image, embedded) => plain::read(image, embedded, files)?,
            _ => {
                let plan = self.shaders(files)?.plan(self.choice, |tab, code| self.source(tab, code));
                plan.map_err(|reason| reason.within(&name))?
            }
        };
        self.fill(&mut plan);
        let mut shelf = Shelf::new(files, &name);
        let feeds = plan.tabs.iter().map(|tab| shelf.feeds(tab, &plan.tabs)).collect::<Result<_>>()?;
        plan.warnings.extend(shelf.warnings);
        if !matches!(self.text, Text::Bytes(_)) {
            plan.warnings.iter_mut().for_each(|warning| *warning = format!("{name}: {warning}"));
        }
        Ok(Loaded { plan, feeds })
    }

    fn fill(&self, plan: &mut Plan) {
        for (channel, path) in
            self.fillings.iter().enumerate().filter_map(|(index, path)| Some((index, path.as_ref()?)))
        {
            let inputs = plan.tabs.iter_mut().map(|tab| &mut tab.inputs[channel]);
            let mut free =
                inputs.filter(|input| !matches!(input, Some((Content::Tab(_), _) | (Content::Keyboard, _)))).peekable();
            if free.peek().is_none() {
                let path = path.display();
                plan.warnings
                    .push(format!("{path} is not used: each tab has a buffer or the keyboard in iChannel{channel}"));
            }
            for input in free {
                let wishes = input.take().map(|(_, wishes)| wishes).unwrap_or_default();
                *input = Some((Content::File(path.clone(), None), wishes));
            }
        }
    }
}
