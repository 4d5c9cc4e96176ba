//! Makes the built-in UI's `facts/`: constants, colours, fonts, the format specifiers of strings,
//! the names of the functions that we have not written, and which flavor has which of the names that the built-in UI defines.

mod checkout;
mod data;
mod lua;
mod outlines;
mod placeholders;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use wowlua_api::{Class, Flavor};
use wowlua_builtin::{facts, strings};

use self::checkout::Source;
use self::data::{Known, TABLE};
use self::lua::{Code, Rows};
use self::placeholders::Placeholders;
use crate::{Error, unreadable};

/// Retail comes first: its list of strings is the newest.
pub(crate) const FLAVORS: [Flavor; 4] = [Flavor::Standard, Flavor::Mists, Flavor::Tbc, Flavor::Vanilla];

/// The tables that we fill ourselves, and that get the game's entries too.
const SHARED_WITH_US: [&str; 10] = [
    "AuraUtil",
    "DifficultyUtil",
    "GameRulesUtil",
    "HelpTip",
    "ItemButtonUtil",
    "NineSliceLayouts",
    "PowerBarColor",
    "RaidWarningUtil",
    "StaticPopupDialogs",
    "UIPanelWindows",
];

/// Mirrors of the Mists source lack its own files. It has these names, and those that start with them.
const ALSO_IN_MISTS: [&str; 15] = [
    "<mainmenuframe",
    "BankFrame",
    "BattlePetTool",
    "FloatingBattlePet",
    "GetActiveTalentGroup",
    "GetPrimaryTalentTree",
    "GetTalentInfo",
    "GetTalentTabInfo",
    "GetTalentTreeMasterySpells",
    "MainMenuFrame",
    "MonkStaggerBar",
    "PetBattle",
    "SetActiveTalentGroup",
    "SharedPetBattle",
    "SpellBookFrame",
];

fn is_lost_in_mists(name: &str) -> bool {
    ALSO_IN_MISTS.iter().any(|start| name.starts_with(start))
}

/// Old names that the released 12.1 keeps for functions which it moved after our copy of its source.
const KEPT_NAMES: [&str; 1] = ["C_SpecializationInfo.GetInspectSpecialization"];

/// A row's name and its value.
pub(crate) type Values = BTreeMap<String, String>;

#[derive(Default)]
struct Facts {
    names: BTreeSet<String>,
    strings: Values,
    colors: Values,
    fonts: Values,
    constants: BTreeMap<String, Rows>,
    placeholders: Placeholders,
    /// Those of each part that loads on demand.
    on_demand: BTreeMap<String, Placeholders>,
    /// What each such part needs of the others.
    dependencies: Values,
    outlines: Values,
    setups: outlines::Setups,
    /// The names of the fields that frames have.
    fields: Values,
}

fn read(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(unreadable(path))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn scan_lua(path: &Path, text: &str, known: &mut Known) -> Result<lua::Findings, Error> {
    lua::scan(text, known)
        .ok_or_else(|| Error::Malformed { path: path.into(), message: "this is not Lua".into() })
}

/// Takes lines of `NAME = "text";` or of ``NAME: String.raw`text`,``, and keeps only the specifiers.
fn read_strings(path: &Path) -> Result<Values, Error> {
    let definition = |line: &str| {
        let (name, text) = line.split_once(": String.raw`").or_else(|| line.split_once(" = \""))?;
        let name = name.trim().trim_matches('"');
        let is_name = !name.starts_with(char::is_numeric)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name.then(|| (name.to_owned(), strings::specifiers(text).collect::<Vec<_>>().join(" ")))
    };
    Ok(read(path)?.lines().filter_map(definition).collect())
}

impl Facts {
    /// A flavor's list may be older than its source, so a string that the source reads exists too.
    fn add_strings(&mut self, source: &str, newest: &Values) {
        let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
        for (name, specifiers) in words.filter_map(|word| newest.get_key_value(word)) {
            self.strings.entry(name.clone()).or_insert_with(|| specifiers.clone());
        }
    }

    fn add_strings_of_xml(&mut self, element: &wowlua_ui::xml::Element, newest: &Values) {
        let texts = ["text", "value"].into_iter().filter_map(|key| element.attribute(key));
        texts.chain([&*element.text]).for_each(|text| self.add_strings(text, newest));
        element.children.iter().for_each(|child| self.add_strings_of_xml(child, newest));
    }

    fn add_lua(&mut self, path: &Path, findings: lua::Findings) {
        let is_shim = path.to_string_lossy().contains("Deprecated");
        self.names.extend(findings.names);
        findings.code.into_iter().for_each(|(name, code)| self.placeholders.add(name, code));
        for (name, mut rows) in findings.data {
            let value = rows.first().map(|row| row.1.clone()).unwrap_or_default();
            let is_constant = !name.contains(char::is_lowercase);
            if value.starts_with("@Color") && is_constant {
                self.colors.insert(format!("{name}_CODE"), format!("@ColorCode {name}"));
                self.colors.insert(name, value);
            } else if value == TABLE {
                // Its own functions are placeholders.
                rows.retain(|(path, value)| {
                    *path != name && !(value == "=nop" && path.matches('.').count() == 1)
                });
                self.constants.insert(name, rows);
            } else if is_constant || is_shim && value.starts_with('=') {
                self.constants.insert(name, rows);
            }
        }
    }

    /// Takes each function named as `MacroFrame_LoadUI`, with the addon that it names or else lies in.
    fn add_loaders(&mut self, path: &Path, text: &str) {
        let folder = path.iter().filter_map(|part| part.to_str()).find(|part| part.starts_with("Blizzard_"));
        for function in text.split("\nfunction ").skip(1) {
            let Some((name, rest)) = function.split_once('(').filter(|it| it.0.ends_with("_LoadUI")) else {
                continue;
            };
            let body = rest.split("\nend").next().unwrap_or(rest);
            let addon = body.split('"').find(|word| word.starts_with("Blizzard_")).or(folder);
            let row = addon.map(|addon| vec![(name.to_owned(), format!("@Loader {addon}"))]);
            self.constants.extend(row.map(|rows| (name.to_owned(), rows)));
        }
    }

    /// Takes each `name` of a line such as `self.name = …`, in which the table is a frame.
    fn add_fields(&mut self, text: &str) {
        let field = |line: &str| {
            let (owner, name) = line.split_once(" = ")?.0.trim().rsplit_once('.')?;
            let is_frame =
                owner.starts_with("self") || owner.starts_with(char::is_uppercase) || owner.ends_with("rame");
            let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
            (is_frame && is_name).then(|| (name.to_owned(), String::new()))
        };
        self.fields.extend(text.lines().filter_map(field));
        outlines::scan_setups(text, &mut self.setups);
    }

    fn add_outlines(&mut self, root: &wowlua_ui::xml::Element, addon: Option<&str>) {
        outlines::scan(root, addon, &self.setups, &mut self.outlines);
        outlines::scan_keys(root, &mut self.fields);
    }

    fn on_demand_rows(&self) -> Values {
        let rows = self.on_demand.iter().flat_map(|(addon, placeholders)| {
            let value = move |words: String| {
                if words.is_empty() { addon.clone() } else { format!("{addon}:{words}") }
            };
            placeholders.rows().into_iter().map(move |(name, words)| (name, value(words)))
        });
        rows.collect()
    }

    /// Leaves each name in one place, and no constant that refers to something we lack.
    fn prune(&mut self, ours: &BTreeSet<&str>) {
        for values in [&mut self.strings, &mut self.colors, &mut self.fonts] {
            values.retain(|name, _| !ours.contains(name.as_str()));
        }
        self.strings.retain(|name, _| !self.colors.contains_key(name));
        let is_known = |name: &str| {
            ours.contains(name)
                || [&self.strings, &self.colors, &self.fonts].iter().any(|values| values.contains_key(name))
        };
        self.constants.retain(|name, _| SHARED_WITH_US.contains(&name.as_str()) || !is_known(name));
        let is_engines =
            |path: &str| ["Enum.", "Constants.", "C_", "LE_"].iter().any(|start| path.starts_with(start));
        for (name, rows) in &mut self.constants {
            let is_channel =
                |path: &str| path.split_once('.').is_some_and(|it| self.colors.contains_key(it.0));
            let resolves = |path: &str| is_engines(path) || is_known(path) || is_channel(path);
            rows.retain(|(path, value)| path == name || value.strip_prefix('=').is_none_or(resolves));
            // Only an empty table needs a row of its own.
            let owners: BTreeSet<_> =
                rows.iter().filter_map(|row| Some(row.0.rsplit_once('.')?.0.to_owned())).collect();
            rows.retain(|row| !owners.contains(&row.0));
        }
        self.constants.retain(|_, rows| !rows.is_empty());
        loop {
            let resolves = |(_, value): &(String, String)| {
                let Some(path) = value.strip_prefix('=') else { return true };
                let root = path.split('.').next().unwrap_or(path);
                is_engines(path)
                    || is_known(path)
                    || self.constants.contains_key(root)
                    || self.colors.contains_key(root)
            };
            let broken = self.constants.iter().filter(|(_, rows)| !rows.iter().all(resolves));
            let broken: Vec<String> = broken.map(|(name, _)| name.clone()).collect();
            if broken.is_empty() {
                return;
            }
            self.constants.retain(|name, _| !broken.contains(name));
            // An old name for a function that we have not written still has to exist.
            for name in broken.into_iter().filter(|name| name.contains(char::is_lowercase)) {
                self.placeholders.add(name, Code::Function(String::new()));
            }
        }
    }
}

/// Gives Mists the outlines of its lost frames from the nearest flavor that has them, and any flavor's fields.
fn borrow_for_mists(flavors: &mut [Facts]) {
    let [retail, mists, tbc, _] = flavors else { return };
    for other in [tbc, retail] {
        let rows = other.outlines.iter().filter(|(name, row)| {
            is_lost_in_mists(name) || row.strip_prefix('=').is_some_and(is_lost_in_mists)
        });
        for (name, row) in rows.filter(|(_, row)| !row.starts_with("in=")) {
            mists.outlines.entry(name.clone()).or_insert_with(|| row.clone());
        }
        mists.fields.extend(other.fields.clone());
    }
}

fn sheet(flavors: &[Facts], values: impl Fn(&Facts) -> Values) -> String {
    sheet_of(flavors.iter().map(values))
}

/// One row for each name and value, with the flavors that have it.
pub(crate) fn sheet_of(flavors: impl IntoIterator<Item = Values>) -> String {
    let mut rows: BTreeMap<(String, String), String> = BTreeMap::new();
    for (values, flavor) in flavors.into_iter().zip(FLAVORS) {
        values.into_iter().for_each(|row| rows.entry(row).or_default().push(facts::letter(flavor)));
    }
    let line = |((name, value), letters): ((String, String), String)| {
        let letters = if letters.len() == FLAVORS.len() { "*" } else { &letters };
        format!("{name}\t{letters}\t{value}").trim_end().to_owned() + "\n"
    };
    rows.into_iter().map(line).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The name and text of each file of `facts/`.
///
/// `ui` holds a copy of the UI source for each flavor, named as the flavor. `globals` holds
/// `colors.lua`, and each flavor's English strings as `<flavor>.txt`.
/// A mirror may have damaged a Lua file: such a file goes to `skip`.
pub fn build_builtin_facts(
    ui: &Path,
    globals: &Path,
    skip: impl Fn(Error),
) -> Result<Vec<(&'static str, String)>, Error> {
    let ours: BTreeSet<&str> =
        wowlua_builtin::all_definitions().iter().map(|definition| definition.name).collect();
    let our_words: BTreeSet<&str> = wowlua_builtin::FILES
        .iter()
        .flat_map(|file| file.source.split(|c: char| !c.is_alphanumeric()))
        .collect();
    let strings_of = |flavor| read_strings(&globals.join(format!("{flavor}.txt")));
    let (newest_strings, colors) = (strings_of(FLAVORS[0])?, globals.join("colors.lua"));
    let mut flavors: Vec<Facts> = Vec::new();
    for flavor in FLAVORS {
        // The Burning Crusade has no list of its own, and what it added to Vanilla's stayed in later ones.
        let mut strings = if flavor == Flavor::Tbc { strings_of(Flavor::Mists)? } else { Values::new() };
        strings.extend(strings_of(flavor)?);
        let mut facts = Facts { strings, ..Facts::default() };
        let known = &mut Known::new(flavor);
        facts.add_lua(&colors, scan_lua(&colors, &read(&colors)?, known)?);
        for source in checkout::sources(&ui.join(flavor.id()), flavor)? {
            match source {
                Source::Xml(root) => {
                    xml::scan(&root, &mut facts.names, &mut facts.fonts);
                    facts.placeholders.add_frames(&root);
                    facts.add_outlines(&root, None);
                    facts.add_strings_of_xml(&root, &newest_strings);
                }
                Source::Needs { addon, needed } => {
                    facts
                        .dependencies
                        .entry(addon)
                        .and_modify(|list| *list += &format!(" {needed}"))
                        .or_insert(needed);
                }
                Source::LaterXml { addon, root } => {
                    facts.add_outlines(&root, Some(&addon));
                    facts.add_strings_of_xml(&root, &newest_strings);
                }
                Source::LaterLua { addon, text } => {
                    let placeholders = facts.on_demand.entry(addon).or_default();
                    let code = lua::scan(&text, &mut Known::new(flavor))
                        .into_iter()
                        .flat_map(|findings| findings.code);
                    code.for_each(|(name, code)| placeholders.add(name, code));
                    facts.add_fields(&text);
                    facts.add_strings(&text, &newest_strings);
                }
                Source::Lua { path, text } => {
                    scan_lua(&path, &text, known)
                        .map_or_else(&skip, |findings| facts.add_lua(&path, findings));
                    facts.add_fields(&text);
                    facts.add_loaders(&path, &text);
                    facts.add_strings(&text, &newest_strings);
                }
            }
        }
        if flavor == Flavor::Mists {
            let missing = ours.iter().filter(|name| is_lost_in_mists(name));
            facts.names.extend(missing.map(|name| name.to_string()));
        }
        for (path, name) in KEPT_NAMES.iter().filter_map(|path| Some((path, path.split_once('.')?.1))) {
            if flavor.api().function(path).is_some() && flavor.api().function(name).is_none() {
                facts.constants.insert(name.to_owned(), vec![(name.to_owned(), format!("={path}"))]);
            }
        }
        facts.prune(&ours);
        if let Some(retail) = flavors.first() {
            let is_lost = |name: &str| flavor == Flavor::Mists && is_lost_in_mists(name);
            facts.placeholders.borrow_missing_mixins(&retail.placeholders, is_lost);
        }
        let is_api = |name: &str| name.starts_with("C_") || flavor.api().function(name).is_some();
        let api = flavor.api();
        let methods: BTreeSet<_> = api.names::<Class>("").flat_map(|class| api.method_names(class)).collect();
        facts.placeholders.complete_our_mixins(
            &ours,
            |name| our_words.contains(name),
            |name| methods.contains(name),
        );
        facts.placeholders.prune(&ours, is_api, |name| facts.constants.contains_key(name));
        for placeholders in facts.on_demand.values_mut() {
            placeholders.prune(
                &BTreeSet::new(),
                |name| is_api(name) || ours.contains(name) || facts.names.contains(name),
                |_| false,
            );
        }
        flavors.push(facts);
    }

    borrow_for_mists(&mut flavors);

    // A name that no flavor's source defines is the engine's or our own, and exists everywhere. A mixin's
    // methods are often inherited, so the source does not show which flavor has them.
    // Mirrors of the classic sources lack the map's canvas.
    let is_partial = |name: &&str| {
        !name.starts_with("MapCanvas")
            && !name.contains("Mixin.")
            && !flavors.iter().all(|facts| facts.names.contains(*name))
    };
    let partial: Vec<&str> = ours.iter().copied().filter(is_partial).collect();
    let available = |facts: &Facts| {
        let present = partial.iter().filter(|name| facts.names.contains(**name));
        present.map(|name| (name.to_string(), String::new())).collect()
    };
    Ok(vec![
        ("availability.tsv", sheet(&flavors, available)),
        ("colors.tsv", sheet(&flavors, |facts| facts.colors.clone())),
        ("constants.tsv", sheet(&flavors, |facts| facts.constants.values().flatten().cloned().collect())),
        ("dependencies.tsv", sheet(&flavors, |facts| facts.dependencies.clone())),
        ("fonts.tsv", sheet(&flavors, |facts| facts.fonts.clone())),
        ("fields.tsv", sheet(&flavors, |facts| facts.fields.clone())),
        ("on_demand.tsv", sheet(&flavors, Facts::on_demand_rows)),
        ("outlines.tsv", sheet(&flavors, |facts| facts.outlines.clone())),
        ("placeholders.tsv", sheet(&flavors, |facts| facts.placeholders.rows())),
        ("strings.tsv", sheet(&flavors, |facts| facts.strings.clone())),
    ])
}
