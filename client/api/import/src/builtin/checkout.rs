//! Lists the files that one flavor loads before any addon, and then those that load on demand, in a copy of the game's UI source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wowlua_api::Flavor;
use wowlua_ui::xml::{self, Element};

use super::read;
use crate::{Error, unreadable};

/// It loads on demand, but the UI always asks for it at login.
const CLOCK: &str = "blizzard_timemanager";

pub enum Source {
    Lua {
        path: PathBuf,
        text: String,
    },
    Xml(Arc<Element>),
    /// Of a part of the UI that loads on demand, which is named in lower case.
    LaterLua {
        addon: String,
        text: String,
    },
    LaterXml {
        addon: String,
        root: Arc<Element>,
    },
    /// Another such part that it needs, named as its folder is.
    Needs {
        addon: String,
        needed: String,
    },
}

struct Checkout {
    flavor: Flavor,
    family: String,
    /// By the path from the addons' folder in lower case, since the game ignores case.
    files: BTreeMap<String, PathBuf>,
    loaded: BTreeSet<String>,
    waiting: BTreeSet<String>,
    follows_dependencies: bool,
    sources: Vec<Source>,
}

/// In the order of loading: by name, each addon after those that it needs.
pub fn sources(root: &Path, flavor: Flavor) -> Result<Vec<Source>, Error> {
    let mut files = BTreeMap::new();
    list(root, &mut files)?;
    let tocs = files.keys().filter(|key| key.ends_with(".toc"));
    let addons: BTreeSet<String> = tocs.filter_map(|key| Some(key.split_once('/')?.0.to_owned())).collect();
    if addons.is_empty() {
        return Err(Error::Malformed {
            path: root.into(),
            message: "holds no addon of the default UI".into(),
        });
    }
    let family = flavor.family().name().to_lowercase();
    let (loaded, waiting) = Default::default();
    let mut checkout =
        Checkout { flavor, family, files, loaded, waiting, follows_dependencies: true, sources: Vec::new() };
    addons.iter().try_for_each(|addon| checkout.load_addon(addon, addon == CLOCK))?;
    let mut sources = std::mem::take(&mut checkout.sources);
    checkout.follows_dependencies = false;
    let later: BTreeSet<_> = checkout.waiting.difference(&checkout.loaded).cloned().collect();
    for addon in std::mem::take(&mut checkout.waiting) {
        checkout.load_addon(&addon, true)?;
        checkout.sources.retain(|source| match source {
            Source::Needs { needed, .. } => later.contains(&needed.to_lowercase()),
            _ => true,
        });
        sources.extend(checkout.sources.drain(..).map(|source| match source {
            Source::Lua { text, .. } => Source::LaterLua { addon: addon.clone(), text },
            Source::Xml(root) => Source::LaterXml { addon: addon.clone(), root },
            later => later,
        }));
    }
    Ok(sources)
}

fn list(folder: &Path, files: &mut BTreeMap<String, PathBuf>) -> Result<(), Error> {
    for entry in folder.read_dir().map_err(unreadable(folder))? {
        let path = entry.map_err(unreadable(folder))?.path();
        let key = path.to_string_lossy().replace('\\', "/").to_lowercase();
        if path.is_dir() {
            list(&path, files)?;
        } else if let Some((_, key)) = key.rsplit_once("/addons/")
            && !key.ends_with(".xml.annotated.lua")
        {
            // One mirror renames every Lua file.
            files.insert(key.trim_end_matches(".annotated.lua").to_owned(), path);
        }
    }
    Ok(())
}

fn join(folder: &str, name: &str) -> String {
    let (mut parts, name): (Vec<_>, _) = (folder.split('/').collect(), name.to_lowercase());
    for part in name.split(['/', '\\']) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

impl Checkout {
    /// `key` and `value` are a directive or a line's condition, in lower case.
    fn allows(&self, game: &str, key: &str, value: &str) -> bool {
        let names = |token: &str| value.split([',', ' ']).any(|word| word == token);
        match key {
            "allowload" => !names("glue"),
            "allowloadgametype" => names(game) || names(&self.family),
            "excludeloadgametype" => !names(game) && !names(&self.family),
            "allowloadtextlocale" => names("enus"),
            "loadintoenvironment" => !names("secure"),
            "allowloadenvironment" => names("global"),
            _ => true,
        }
    }

    /// A line without its conditions in brackets, if they all hold.
    fn if_allowed<'a>(&self, game: &str, line: &'a str) -> Option<&'a str> {
        let mut parts = line.split('[').map(|part| part.trim().trim_end_matches(']'));
        let text = parts.next();
        let mut conditions = parts.filter_map(|condition| condition.split_once(' '));
        text.filter(|_| conditions.all(|(key, value)| self.allows(game, key, value)))
    }

    /// The addon's TOC, and the game that it is written for.
    fn toc_of(&self, addon: &str) -> Option<(&PathBuf, &'static str)> {
        let game = self.flavor.id();
        let mut choices =
            vec![(format!("_{game}"), game), (format!("_{}", self.family), game), (String::new(), game)];
        // Mirrors of the Mists source lack some TOCs; those of the game before it stand in.
        choices.extend((self.flavor == Flavor::Mists).then(|| ("_cata".to_owned(), "cata")));
        choices
            .into_iter()
            .find_map(|(suffix, game)| Some((self.files.get(&format!("{addon}/{addon}{suffix}.toc"))?, game)))
    }

    /// An addon that loads on demand does so at once if another needs it.
    fn load_addon(&mut self, addon: &str, is_needed: bool) -> Result<(), Error> {
        let Some((toc, game)) = self.toc_of(addon) else { return Ok(()) };
        let toc = read(toc)?.to_lowercase().replace("[family]", &self.family).replace("[game]", game);
        let directives = toc.lines().filter_map(|line| line.strip_prefix("##")?.split_once(':'));
        let directives: Vec<_> = directives.map(|(key, value)| (key.trim(), value.trim())).collect();
        if !directives.iter().all(|(key, value)| self.allows(game, key, value)) {
            return Ok(());
        }
        let waits = !is_needed && directives.contains(&("loadondemand", "1"));
        self.waiting.extend(waits.then(|| addon.to_owned()));
        if !waits && !self.loaded.insert(addon.to_owned()) {
            return Ok(());
        }
        let is_dependency = |key: &str| !waits && (key.starts_with("dep") || key.starts_with("requireddep"));
        for (_, value) in directives.iter().filter(|(key, _)| is_dependency(key)) {
            for name in
                self.if_allowed(game, value).into_iter().flat_map(|names| names.split(',')).map(str::trim)
            {
                if self.follows_dependencies {
                    self.load_addon(name, true)?;
                } else if let Some(needed) = self.toc_of(name).and_then(|(toc, _)| toc.parent()?.file_name())
                {
                    let needed = needed.to_string_lossy().into_owned();
                    self.sources.push(Source::Needs { addon: addon.to_owned(), needed });
                }
            }
        }
        for line in toc.lines().filter(|line| !line.starts_with('#')) {
            let is_hidden =
                directives.contains(&("usesecureenvironment", "1")) && !line.contains("environment global");
            let is_wanted = !is_hidden && (!waits || line.contains("[bootstrap]"));
            if let Some(name) = self.if_allowed(game, line).filter(|_| is_wanted) {
                self.load_file(addon, addon, name)?;
            }
        }
        Ok(())
    }

    /// Each file is taken once, so a cycle of includes ends.
    fn load_file(&mut self, addon: &str, folder: &str, name: &str) -> Result<(), Error> {
        let mut keys = [join(folder, name), join(addon, name)].into_iter();
        let Some((key, path)) = keys.find_map(|key| self.files.remove_entry(&key)) else { return Ok(()) };
        let text = read(&path)?;
        if !key.ends_with(".xml") {
            self.sources.push(Source::Lua { path, text });
            return Ok(());
        }
        let root = xml::parse(text.trim_start().as_bytes())
            .map_err(|error| Error::Malformed { path: path.clone(), message: error.to_string() })?;
        let folder = key.rsplit_once('/').map_or(addon, |(folder, _)| folder);
        let includes = root.children.iter().filter(|child| child.is("Script") || child.is("Include"));
        for included in includes.filter_map(|child| child.attribute("file")) {
            self.load_file(addon, folder, included)?;
        }
        let inline = root.children.iter().filter(|child| child.is("Script") && !child.text.trim().is_empty());
        self.sources
            .extend(inline.map(|script| Source::Lua { path: path.clone(), text: script.text.clone() }));
        self.sources.push(Source::Xml(root));
        Ok(())
    }
}
