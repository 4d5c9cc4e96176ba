//! A user's copy of Blizzard's UI source, and the addons in it that a flavor loads.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use wowlua_api::Flavor;

use crate::files::{Finder, fold};
use crate::folder::{AddonFolder, folder_name};
use crate::game::Game;
use crate::{Addon, AddonPath, DiskFiles, Files, Locale, PackageError, Role};

/// Where the addons are in a clone of the UI source, in the client's export and in annotated copies.
pub const UI_SOURCE_PLACES: [&str; 5] =
    ["Interface/AddOns", "BlizzardInterfaceCode/Interface/AddOns", "Annotations/AddOns", "AddOns", ""];

/// What an annotated copy adds to the name of each Lua file.
const ANNOTATED: &str = ".annotated.lua";

const SCHEMA: &str = "Blizzard_SharedXML/UI.xsd";

/// Why a folder cannot be a client's UI.
#[derive(Debug, thiserror::Error)]
pub enum UiError {
    #[error(transparent)]
    Unreadable(#[from] PackageError),
    #[error("{} is no copy of Blizzard's UI source: it has no Interface/AddOns with Blizzard_ addons", .0.display())]
    NotUi(PathBuf),
    #[error("{} is Blizzard's UI for {found}, and does not load on {wanted}", folder.display())]
    WrongFlavor { folder: PathBuf, wanted: Flavor, found: Flavor },
    #[error("{} lacks most of the files of Blizzard's UI for {wanted}", folder.display())]
    Incomplete { folder: PathBuf, wanted: Flavor },
}

/// A copy, as one flavor reads it.
pub struct BlizzardUi {
    pub(crate) finder: Arc<Finder>,
    folders: Vec<AddonFolder>,
    game: Game,
    /// The addons of which the copy has too little to load them, and those that require one.
    left_out: Vec<String>,
    /// Blizzard's own files come with their schema. An annotated copy drops it, and other files too.
    has_schema: bool,
}

impl BlizzardUi {
    pub fn open(folder: &Path, flavor: Flavor) -> Result<Self, UiError> {
        let folder = folder.canonicalize().map_err(PackageError::reading(folder))?;
        Self::open_in(Arc::new(DiskFiles), &folder, flavor)
    }

    /// The same on any file system.
    pub fn open_in(files: Arc<dyn Files>, folder: &Path, flavor: Flavor) -> Result<Self, UiError> {
        let finder = Arc::new(Finder::new(files));
        finder.list(folder).map_err(PackageError::reading(folder))?;
        let folders = addon_folders(&finder, folder)?;
        let is_there =
            |place: &&str| finder.find(folder, format!("{place}/{SCHEMA}").trim_start_matches('/')).is_some();
        let has_schema = UI_SOURCE_PLACES.iter().any(is_there);
        let mut ui = Self { finder, folders, game: flavor.into(), left_out: Vec::new(), has_schema };
        let stated = ui.stated_flavor(folder);
        let is_possible =
            |game: &Game| stated.is_none_or(|stated| stated == flavor || game.name == stated.game());
        // Retail's source carries much of the classic games' too.
        let is_retails = |fit: &Fit| {
            let retail = || ui.best_of(Game::for_flavor(Flavor::Standard));
            !fit.left_out.is_empty() && retail().is_some_and(|retail| retail.whole > fit.whole)
        };
        let fit = ui.best_of(Game::for_flavor(flavor).filter(is_possible)).filter(|fit| !is_retails(fit));
        if let Some(Fit { game, left_out, .. }) = fit {
            (ui.game, ui.left_out) = (game, left_out);
            return Ok(ui);
        }
        let others = || Some(ui.best_of(Flavor::ALL.into_iter().flat_map(Game::for_flavor))?.game.flavor);
        let folder = folder.to_owned();
        Err(match stated.filter(|&stated| stated != flavor).or_else(others) {
            Some(found) => UiError::WrongFlavor { folder, wanted: flavor, found },
            None => UiError::Incomplete { folder, wanted: flavor },
        })
    }

    /// The game whose files are loaded, if the copy lacks the flavor's own: `Cata` or `Standard`.
    pub fn substitute(&self) -> Option<&'static str> {
        Some(self.game.name).filter(|&name| name != self.game.flavor.game())
    }

    /// The addons that a whole copy would load, and this one cannot.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.substitute().is_some() && self.game.flavor != Flavor::Camelot || !self.left_out.is_empty()
    }

    pub(crate) fn addons(&self, locale: Locale) -> Vec<Addon> {
        let mut addons = self.addons_of(self.game, locale);
        addons.retain(|addon| !self.left_out.contains(&addon.name));
        // One that lacks a dependency is for another game, and the client passes over it.
        let mut can_load = with_dependencies(&addons, vec![true; addons.len()]).into_iter();
        addons.retain(|_| can_load.next() == Some(true));
        addons
    }

    fn addons_of(&self, game: Game, locale: Locale) -> Vec<Addon> {
        let addons =
            self.folders.iter().filter_map(|folder| Addon::read(folder, Role::Blizzard, game, locale));
        addons.filter(|addon| !addon.toc.blizzard.is_for_other_clients).collect()
    }

    /// Upstream's `version.txt` holds the build, such as `12.1.0.68824`.
    fn stated_flavor(&self, folder: &Path) -> Option<Flavor> {
        let text = self.finder.read(&self.finder.find(folder, "version.txt")?).ok()?;
        let text = text.to_str_lossy();
        let mut numbers = text.trim_start_matches('\u{feff}').trim().split('.').map(str::parse::<u8>);
        let (major, minor) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        Flavor::from_interface(u32::from(major) * 10_000 + u32::from(minor) * 100)
    }

    /// The first game of which the copy has most. A copy holds TOCs for other games too, so what
    /// counts is how many of the addons that load at startup are whole, and that must be most.
    fn best_of(&self, games: impl Iterator<Item = Game>) -> Option<Fit> {
        let fitting = games.filter_map(|game| {
            let addons = self.addons_of(game, Locale::default());
            let is_for_game = with_dependencies(&addons, vec![true; addons.len()]);
            let has_files =
                addons.iter().zip(&is_for_game).map(|(addon, &is_for)| is_for && self.has_files(addon));
            let is_whole = with_dependencies(&addons, has_files.collect());
            let starting = (0..addons.len()).filter(|&place| !addons[place].toc.load_on_demand);
            let (whole, broken): (Vec<_>, Vec<_>) = starting.partition(|&place| is_whole[place]);
            let lost = (0..addons.len()).filter(|&place| is_for_game[place] && !is_whole[place]);
            let left_out = lost.map(|place| addons[place].name.clone()).collect();
            (whole.len() > broken.len()).then_some(Fit { game, whole: whole.len(), left_out })
        });
        fitting.min_by_key(|fit| std::cmp::Reverse(fit.whole))
    }

    /// Whether the copy has over four in five of the addon's files. It does without a stray one.
    fn has_files(&self, addon: &Addon) -> bool {
        let Some(folder) = &addon.folder else { return false };
        let find = |path: &AddonPath| find(&self.finder, folder, path.split().1);
        let (mut found, mut missing) = (0, 0);
        for path in addon.toc.files.iter().filter_map(|file| AddonPath::in_addon(&addon.name, &file.path)) {
            let file = find(&path);
            let scripts =
                file.as_ref().filter(|_| path.is_xml() && !self.has_schema).map(|file| self.scripts(file));
            let has_script = |written: &String| path.places_of(written).any(|path| find(&path).is_some());
            for is_there in scripts.iter().flatten().map(has_script).chain([file.is_some()]) {
                *if is_there { &mut found } else { &mut missing } += 1;
            }
        }
        missing == 0 || missing * 4 < found
    }

    /// The Lua files that an XML file names.
    fn scripts(&self, xml: &Path) -> Vec<String> {
        let text = self.finder.read(xml).unwrap_or_default();
        let names = text.split_str("<Script file=\"").skip(1).filter_map(|rest| rest.split_once_str("\""));
        names.map(|(name, _)| name.to_str_lossy().into_owned()).collect()
    }
}

/// How a copy suits a game.
struct Fit {
    game: Game,
    /// How many of the addons that load at startup it has.
    whole: usize,
    left_out: Vec<String>,
}

/// Takes the mark from each addon that requires one without it, or one that is not there.
fn with_dependencies(addons: &[Addon], mut marks: Vec<bool>) -> Vec<bool> {
    let places: HashMap<String, usize> = addons.iter().map(|addon| fold(&addon.name)).zip(0..).collect();
    let needs = |addon: &Addon| addon.toc.dependencies.iter().map(|name| places.get(&fold(name))).collect();
    let needs: Vec<Vec<_>> = addons.iter().map(needs).collect();
    loop {
        let lacks = |needed: &Option<&usize>| needed.is_none_or(|&place| !marks[place]);
        let lost: Vec<_> =
            (0..addons.len()).filter(|&place| marks[place] && needs[place].iter().any(lacks)).collect();
        if lost.is_empty() {
            return marks;
        }
        lost.into_iter().for_each(|place| marks[place] = false);
    }
}

/// In the order of the client's own list, which sorts the paths of the TOCs as bytes.
fn addon_folders(finder: &Finder, root: &Path) -> Result<Vec<AddonFolder>, UiError> {
    let is_blizzards = |path: &PathBuf| folder_name(path).is_some_and(|name| name.starts_with("Blizzard_"));
    let places = UI_SOURCE_PLACES.iter().filter_map(|&place| match place {
        "" => Some(root.to_owned()),
        _ => finder.find(root, place),
    });
    let mut lists = places.map(|place| finder.subfolders(&place));
    let paths = lists.find(|paths| paths.iter().any(is_blizzards));
    let mut folders = Vec::new();
    for path in paths.ok_or_else(|| UiError::NotUi(root.to_owned()))? {
        folders.extend(AddonFolder::open_as(finder, &path, folder_name(&path).unwrap_or_default())?);
    }
    folders.sort_by_cached_key(|folder| format!("{}\\", folder.name));
    Ok(folders)
}

/// A file of one of Blizzard's addons, under its own name or an annotated copy's.
pub(crate) fn find(finder: &Finder, folder: &Path, path: &str) -> Option<PathBuf> {
    let annotated = || finder.find(folder, &format!("{path}{ANNOTATED}"));
    finder.find(folder, path).or_else(|| fold(path).ends_with(".lua").then(annotated)?)
}

/// A file's text as Blizzard wrote it, as far as Lua can tell.
///
/// An annotated copy appends comments to lines, and two kinds of them add a line: one that quotes a
/// table written over several, and so runs out of its comment, and one between a CR and its LF.
/// The text tells, since people give such files their old names back.
pub(crate) fn restore(mut text: Vec<u8>) -> Vec<u8> {
    let follows_code = |&start: &usize| {
        text[..start].iter().rfind(|byte| !b" \t".contains(byte)).is_some_and(|&it| it != b'\n')
    };
    let starts: Vec<usize> = text.find_iter("--- @").filter(follows_code).collect();
    for &start in starts.iter().rev() {
        let mut depth = 0_isize;
        let end = text[start..].iter().position(|&byte| {
            depth += isize::from(byte == b'{') - isize::from(byte == b'}');
            byte == b'\n' && depth <= 0
        });
        let adds_line =
            |&end: &usize| text[..start].ends_with(b"\r") || text[start..start + end].contains(&b'\n');
        if let Some(end) = end.filter(adds_line) {
            text.drain(start..start + end);
        }
    }
    text
}
