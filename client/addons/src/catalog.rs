//! The `Interface/AddOns` tree as one flavor and locale see it.
//!
//! The tree is virtual: each addon's folder stands under the addon's name, wherever it is on disk.
//! So no path can lead to a file that is in no addon.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Finder, fold};
use crate::folder::{AddonFolder, folder_name};
use crate::game::Game;
use crate::pkgmeta::Pkgmeta;
use crate::{AddonPath, BlizzardUi, Locale, MemoryFiles, Toc, blizzard};

/// The words by which the message of [`FileError::MissingExternal`] is known.
pub const LACKS_EXTERNALS: &str = "lacks libraries that";
pub const FAILS_VERSION_CHECK: &str = "it is out of date, and the version check is on";
const LISTED: &str = ".pkgmeta lists as externals";

/// Why an addon is there, which decides whether it loads unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The addon under test. It loads at startup, whatever its TOC says about when.
    Main,
    /// Named by the user. It loads at startup unless it loads on demand.
    Extra,
    /// Found in the same checkout, or made up by a test. It loads when something asks for it.
    Sibling,
    /// A part of the game's own UI. It is in no list of addons, and has files only in a [`BlizzardUi`].
    Blizzard,
}

#[derive(Clone, Debug)]
pub struct Addon {
    pub name: String,
    pub role: Role,
    pub toc: Toc,
    /// `Interface/AddOns/<name>/<file>.toc`, for messages.
    pub toc_path: String,
    /// `None` for an addon without files.
    pub folder: Option<PathBuf>,
    game: Option<Game>,
}

impl Addon {
    pub fn without_files(name: &str, role: Role, toc: Toc) -> Self {
        Self { name: name.to_owned(), role, toc, toc_path: name.to_owned(), folder: None, game: None }
    }

    /// The files that may hold its key bindings, best first. Blizzard's have one for each game.
    pub fn bindings_files(&self) -> impl Iterator<Item = AddonPath> {
        let game = self.game.filter(|_| self.role == Role::Blizzard);
        let suffixes = game.into_iter().flat_map(Game::suffixes).filter(|suffix| !suffix.is_empty());
        let names = suffixes.map(|suffix| format!("Bindings_{suffix}.xml")).chain(["Bindings.xml".into()]);
        names.filter_map(|name| AddonPath::in_addon(&self.name, &name))
    }

    /// `None` if the addon is not for this flavor.
    pub(crate) fn read(folder: &AddonFolder, role: Role, game: Game, locale: Locale) -> Option<Self> {
        let text = folder.toc_for(game)?;
        let toc = Some(text.parse(game, locale)).filter(|toc| !toc.excluded)?;
        Some(Self {
            name: folder.name.clone(),
            role,
            toc,
            toc_path: AddonPath::in_addon(&folder.name, &text.file_name)?.to_string(),
            folder: Some(folder.path.clone()),
            game: Some(game),
        })
    }
}

/// Why a file cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Missing,
    /// The OS's reason.
    Unreadable(String),
    /// It belongs to a library that the packager would fetch. The message covers all such
    /// libraries of the addon, so one report is enough.
    MissingExternal(String),
    /// The same, but an addon that loads earlier has that library: nothing is wrong.
    SuppliedElsewhere,
}

/// The addons that a client has installed, and their files.
pub struct Catalog {
    /// Blizzard's, then siblings by name, then the extras as given, then the addon under test.
    addons: Vec<Arc<Addon>>,
    by_name: HashMap<String, usize>,
    finder: Arc<Finder>,
    /// For the files of Blizzard's addons, if there are any.
    blizzard_finder: Option<Arc<Finder>>,
    has_gaps: bool,
    pkgmeta: Arc<Pkgmeta>,
}

impl Default for Catalog {
    /// No addons at all.
    fn default() -> Self {
        let finder = Finder::new(Arc::new(MemoryFiles::default()));
        Self::new(Vec::new(), Arc::new(finder), Arc::default())
    }
}

impl Catalog {
    pub(crate) fn new(addons: Vec<Addon>, finder: Arc<Finder>, pkgmeta: Arc<Pkgmeta>) -> Self {
        let names = addons.iter().map(|addon| fold(&addon.name));
        let by_name = names.zip(0..).collect();
        let addons = addons.into_iter().map(Arc::new).collect();
        Self { addons, by_name, finder, blizzard_finder: None, has_gaps: false, pkgmeta }
    }

    /// Adds Blizzard's addons. Another addon of the same name takes the place of one.
    pub fn with_blizzard_ui(self, ui: &BlizzardUi, locale: Locale) -> Self {
        let mut addons = ui.addons(locale);
        addons.retain(|addon| self.position(&addon.name).is_none());
        addons.extend(self.addons.into_iter().map(Arc::unwrap_or_clone));
        Self {
            blizzard_finder: Some(ui.finder.clone()),
            has_gaps: ui.has_gaps(),
            ..Self::new(addons, self.finder, self.pkgmeta)
        }
    }

    /// Whether the copy of Blizzard's UI lacks addons that the flavor has.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    /// The file that an XML file names in `<Script>` or `<Include>`, or where it should be.
    pub fn named_in(&self, xml: &AddonPath, written: &str) -> Option<AddonPath> {
        xml.places_of(written).find(|path| self.locate(path).is_some()).or_else(|| xml.named(written))
    }

    pub fn has_blizzard_ui(&self) -> bool {
        self.blizzard_finder.is_some()
    }

    pub fn addons(&self) -> &[Arc<Addon>] {
        &self.addons
    }

    /// The addon under test.
    pub fn main(&self) -> Option<&Addon> {
        self.addons.last().map(Arc::as_ref).filter(|addon| addon.role == Role::Main)
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(&fold(name)).copied()
    }

    fn folder_of(&self, path: &AddonPath) -> Option<&Path> {
        self.addons[self.position(path.split().0)?].folder.as_deref()
    }

    fn blizzard_finder_of(&self, path: &AddonPath) -> Option<&Finder> {
        let finder = self.blizzard_finder.as_deref()?;
        (self.addons[self.position(path.split().0)?].role == Role::Blizzard).then_some(finder)
    }

    /// Where a file such as `Interface/AddOns/Foo/Core.lua` really is, if it exists.
    pub fn disk_path(&self, path: &str) -> Option<PathBuf> {
        self.locate(&AddonPath::parse(path)?)
    }

    pub fn locate(&self, path: &AddonPath) -> Option<PathBuf> {
        let Some(folder) = self.folder_of(path) else { return self.locate(&self.as_external(path)?) };
        let file = path.split().1;
        match self.blizzard_finder_of(path) {
            Some(finder) => blizzard::find(finder, folder, file),
            None => self.finder.find(folder, file),
        }
    }

    pub fn read(&self, path: &AddonPath) -> Result<Vec<u8>, FileError> {
        let file = self.locate(path).ok_or_else(|| self.explain_missing(path))?;
        let text = match self.blizzard_finder_of(path) {
            Some(finder) => finder.read(&file).map(blizzard::restore),
            None => self.finder.read(&file),
        };
        text.map_err(|error| FileError::Unreadable(error.kind().to_string()))
    }

    /// Some authors keep a library beside the addon, and load `..\Library\` between `@debug@` marks. If no
    /// addon has that name, this is the same file in the external of that name.
    fn as_external(&self, path: &AddonPath) -> Option<AddonPath> {
        let (main, (library, file)) = (self.main()?, path.split());
        let externals = self.pkgmeta.externals_in(main.folder.as_deref()?);
        let external = externals.iter().find(|external| library_in(external) == fold(library))?;
        AddonPath::in_addon(&main.name, &format!("{external}/{file}"))
            .filter(|it| self.folder_of(it).is_some())
    }

    fn explain_missing(&self, path: &AddonPath) -> FileError {
        let Some(folder) = self.folder_of(path) else {
            return self.as_external(path).map_or(FileError::Missing, |path| self.explain_missing(&path));
        };
        let (addon, file) = path.split();
        let absent = self.absent_externals(folder);
        let holds_file = |external: &&String| fold(file).starts_with(&(fold(external) + "/"));
        let Some(external) = absent.iter().find(holds_file) else {
            return FileError::Missing;
        };
        if self.is_supplied(external) {
            return FileError::SuppliedElsewhere;
        }
        let needed = absent.iter().filter(|external| !self.is_supplied(external));
        let needed: Vec<&str> = needed.map(String::as_str).collect();
        let is_submodule =
            |library: &&str| self.pkgmeta.submodules.iter().any(|path| path.ends_with(library));
        let (kind, remedy) = match needed.iter().all(is_submodule) {
            true => ("are git submodules", "Run `git submodule update --init`"),
            false => (LISTED, "Copy each into its folder, as the packager does"),
        };
        FileError::MissingExternal(format!(
            "{addon} {LACKS_EXTERNALS} {kind}: {}. {remedy}, or load an addon that has it with `--addon DIR`.",
            needed.join(", ")
        ))
    }

    /// For an addon that has asked in vain for a library: the message, if that is one of its externals.
    /// Its files may name the library only between `@non-debug@` marks, so no file was missed.
    pub fn explain_unloaded(&self, addon: &Addon, library: &str) -> Option<String> {
        let folder = addon.folder.as_deref()?;
        let mut needed = self.pkgmeta.externals_in(folder);
        let asked = needed.iter().find(|external| library_in(external) == fold(library))?.clone();
        let absent = self.absent_externals(folder);
        needed.retain(|external| {
            *external == asked || absent.contains(external) && !self.is_supplied(external)
        });
        Some(format!(
            "{} {LACKS_EXTERNALS} {LISTED}: {}. Only its packaged release loads {library}, so load addons \
             that have them with `--addon DIR`.",
            addon.name,
            needed.join(", ")
        ))
    }

    /// The externals inside an addon's folder that are not there, relative to that folder. An
    /// empty folder, as an uninitialised submodule leaves, counts as absent.
    fn absent_externals(&self, folder: &Path) -> Vec<String> {
        let is_present = |external: &str| {
            let listing = self.finder.find(folder, external).map(|path| self.finder.list(&path));
            listing.is_some_and(|listing| listing.is_ok_and(|listing| listing.entries().next().is_some()))
        };
        self.pkgmeta.externals_in(folder).into_iter().filter(|external| !is_present(external)).collect()
    }

    /// Whether an extra addon is that library, or has a folder of its name within two levels:
    /// `Libs/LibStub`, `AceConfig-3.0/AceConfigDialog-3.0`.
    fn is_supplied(&self, external: &str) -> bool {
        let library = library_in(external);
        let is_library = |path: &PathBuf| folder_name(path).is_some_and(|name| fold(name) == library);
        let mut extras = self.addons.iter().filter(|addon| addon.role == Role::Extra);
        extras.any(|addon| {
            let mut folders = addon.folder.iter().flat_map(|folder| self.finder.subfolders(folder));
            fold(&addon.name) == library
                || folders.any(|folder| {
                    is_library(&folder) || self.finder.subfolders(&folder).iter().any(is_library)
                })
        })
    }
}

/// An external's folder is named after its library. In lower case.
fn library_in(external: &str) -> String {
    fold(external.rsplit('/').next().unwrap_or(external))
}
