//! Reads a TOC as the client of one flavor and locale does.
//!
//! The client reports nothing about a TOC's contents, so parsing cannot fail: a line is a
//! directive, a comment or a file name.

use std::collections::HashMap;

use wowlua_api::Flavor;

use crate::Locale;
use crate::game::Game;

/// The client reads no more of a line than this many characters.
const LINE_LIMIT: usize = 1024;

/// Game types that the client knows, besides the flavors' own.
const OTHER_GAME_TYPES: [&str; 5] = ["wrath", "cata", "plunderstorm", "wowhack", "wowlabs"];

/// What `GetAddOnMetadata` answers, besides `X-` keys.
const METADATA: [&str; 11] = [
    "title",
    "notes",
    "author",
    "version",
    "category",
    "group",
    "icontexture",
    "iconatlas",
    "addoncompartmentfunc",
    "addoncompartmentfunconenter",
    "addoncompartmentfunconleave",
];

/// A line that names a file to load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TocFile {
    /// Relative to the TOC, with its variables filled in.
    pub path: String,
    pub line: usize,
    /// Runs at startup even though the addon loads on demand.
    pub bootstrap: bool,
    /// `[AllowLoadEnvironment]`: it is left out where its addon loads into another.
    pub only_in: Option<Environment>,
    /// `[LoadIntoEnvironment]`, in place of its addon's.
    pub loads_into: Option<Environment>,
}

/// The globals that a file of Blizzard's runs among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Environment {
    #[default]
    Global,
    /// Out of the reach of addons.
    Secure,
}

impl Environment {
    fn parse(name: &str) -> Self {
        if names(name, "secure") { Self::Secure } else { Self::Global }
    }
}

/// The directives that count only in Blizzard's own addons.
#[derive(Clone, Debug, Default)]
pub struct BlizzardToc {
    pub load_first: bool,
    pub environment: Environment,
    /// It is for the login screens, or for test realms.
    pub is_for_other_clients: bool,
}

/// The lines of a TOC that apply to one flavor and locale.
#[derive(Clone, Debug, Default)]
pub struct Toc {
    pub files: Vec<TocFile>,
    pub interfaces: Vec<u32>,
    /// None of `interfaces` is this flavor's, of the client's patch or a later one.
    pub out_of_date: bool,
    pub dependencies: Vec<String>,
    pub optional_dependencies: Vec<String>,
    pub load_with: Vec<String>,
    pub load_managers: Vec<String>,
    pub saved_variables: Vec<String>,
    pub saved_variables_per_character: Vec<String>,
    pub load_on_demand: bool,
    pub load_saved_variables_first: bool,
    pub allow_table_access: bool,
    pub disabled_by_default: bool,
    /// `AllowLoadGameType` or `ExcludeLoadGameType` keeps the whole addon from this flavor.
    pub excluded: bool,
    pub blizzard: BlizzardToc,
    /// The other directives, by lowercase key: the key as written, and the value.
    directives: HashMap<String, (String, String)>,
    flavor: Flavor,
    locale: Locale,
}

impl Toc {
    pub fn parse(text: &str, flavor: Flavor, locale: Locale) -> Self {
        Self::parse_for(text, flavor.into(), locale)
    }

    pub(crate) fn parse_for(text: &str, game: Game, locale: Locale) -> Self {
        let (mut toc, flavor) = (Self { flavor: game.flavor, locale, ..Self::default() }, game.flavor);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            let end = line.char_indices().nth(LINE_LIMIT);
            let line = end.map_or(line, |(end, _)| &line[..end]);
            let directive = line.strip_prefix("##");
            if directive.is_none() && line.starts_with('#') {
                continue;
            }
            let Some(line) = Line::read(directive.unwrap_or(line), game, locale) else { continue };
            let Line { text, bootstrap, only_in, loads_into } = line;
            if directive.is_some() {
                if let Some((key, value)) = text.split_once(':') {
                    toc.add_directive(key.trim(), value.trim(), game);
                }
            } else if !text.trim().is_empty() {
                let path = fill_in(&text, game, locale);
                toc.files.push(TocFile { path, line: index + 1, bootstrap, only_in, loads_into });
            }
        }
        let fits =
            |&number: &u32| Flavor::from_interface(number) == Some(flavor) && number >= flavor.interface();
        toc.out_of_date = !toc.interfaces.iter().any(fits);
        toc
    }

    /// The path in a `<Script>` or `<Include>` of this addon, which may have a line's conditions and variables.
    /// `None` if a condition does not hold. Unconfirmed: widely used libraries rely on it.
    pub fn path_in_xml(&self, written: &str) -> Option<String> {
        let game = self.flavor.into();
        Line::read(written, game, self.locale).map(|line| fill_in(&line.text, game, self.locale))
    }

    fn add_directive(&mut self, written: &str, value: &str, game: Game) {
        let key = written.to_ascii_lowercase();
        // Addon names may hold spaces; variable names cannot.
        let addons = || value.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from);
        let variables = || tokens(value).map(String::from);
        let flag = value.parse::<u32>().is_ok_and(|number| number != 0);
        match key.as_str() {
            "interface" => self.interfaces.extend(tokens(value).filter_map(interface_number)),
            "optionaldep" | "optionaldeps" | "optionaldependencies" => {
                self.optional_dependencies.extend(addons())
            }
            _ if key.starts_with("dep") || key.starts_with("requireddep") => {
                self.dependencies.extend(addons())
            }
            "loadwith" => self.load_with.extend(addons()),
            "loadmanagers" => self.load_managers.extend(addons()),
            "savedvariables" => self.saved_variables.extend(variables()),
            "savedvariablespercharacter" => self.saved_variables_per_character.extend(variables()),
            "loadondemand" => self.load_on_demand = flag,
            "loadsavedvariablesfirst" => self.load_saved_variables_first = flag,
            "allowaddontableaccess" => self.allow_table_access = flag,
            "defaultstate" => self.disabled_by_default = value.eq_ignore_ascii_case("disabled"),
            "allowloadgametype" => self.excluded |= !allows_game(value, game),
            "excludeloadgametype" => self.excluded |= names_game(value, game),
            _ => {
                self.blizzard.note(&key, value, flag);
                self.set_metadata(written, value)
            }
        }
    }

    /// Sets a directive such as `Title` or `X-Website`.
    pub fn set_metadata(&mut self, key: &str, value: &str) {
        self.directives.insert(key.to_ascii_lowercase(), (key.to_owned(), value.to_owned()));
    }

    /// The directives that have no field of their own, with their keys as written, in any order.
    pub fn directives(&self) -> impl Iterator<Item = &(String, String)> {
        self.directives.values()
    }

    /// What `GetAddOnMetadata` answers: the locale's own value if there is one.
    pub fn metadata(&self, key: &str) -> Option<&str> {
        let key = key.to_ascii_lowercase();
        if !key.starts_with("x-") && !METADATA.contains(&key.as_str()) {
            return None;
        }
        let localized = format!("{key}-{}", self.locale).to_ascii_lowercase();
        let value = self.directives.get(&localized).or_else(|| self.directives.get(&key));
        value.map(|(_, value)| value.as_str())
    }
}

impl BlizzardToc {
    fn note(&mut self, key: &str, value: &str, flag: bool) {
        match key {
            "loadfirst" => self.load_first = flag,
            "usesecureenvironment" if flag => self.environment = Environment::Secure,
            "allowload" => self.is_for_other_clients |= !allows_in_game(value),
            "onlybetaandptr" => self.is_for_other_clients |= flag,
            _ => {}
        }
    }
}

/// A line without its conditions.
#[derive(Default)]
struct Line {
    text: String,
    bootstrap: bool,
    only_in: Option<Environment>,
    loads_into: Option<Environment>,
}

impl Line {
    /// `None` if a condition does not hold. Brackets that hold no condition stay: they are path
    /// variables, or part of a title.
    fn read(mut rest: &str, game: Game, locale: Locale) -> Option<Self> {
        let mut line = Self::default();
        while let Some(close) = rest.find(']') {
            let (piece, after) = rest.split_at(close + 1);
            rest = after;
            let Some((before, inside)) = piece[..close].rsplit_once('[') else {
                line.text.push_str(piece);
                continue;
            };
            let inside = inside.trim();
            let (keyword, list) = inside.split_once([' ', '\t', ':']).unwrap_or((inside, ""));
            let holds = match keyword.to_ascii_lowercase().as_str() {
                "allowloadgametype" => allows_game(list, game),
                "excludeloadgametype" => !names_game(list, game),
                "allowloadtextlocale" => names(list, locale.name()),
                "allowload" => allows_in_game(list),
                "allowloadenvironment" => {
                    line.only_in = Some(Environment::parse(list));
                    true
                }
                "loadintoenvironment" => {
                    line.loads_into = Some(Environment::parse(list));
                    true
                }
                "bootstrap" => {
                    line.bootstrap = true;
                    true
                }
                _ => {
                    line.text.push_str(piece);
                    continue;
                }
            };
            if !holds {
                return None;
            }
            line.text.push_str(before);
        }
        line.text.push_str(rest);
        Some(line)
    }
}

fn fill_in(path: &str, game: Game, locale: Locale) -> String {
    let path = path.trim().replace("[Family]", game.flavor.family().name());
    path.replace("[Game]", game.name).replace("[TextLocale]", locale.name())
}

/// A checkout may have a keyword such as `@toc-version-retail@`, for which its release gets the latest number.
fn interface_number(token: &str) -> Option<u32> {
    let Some(game) = token.strip_prefix("@toc-version-") else { return token.parse().ok() };
    let flavor = match game.strip_suffix('@')? {
        "retail" | "midnight" => Flavor::Standard,
        "mists" => Flavor::Mists,
        "bcc" | "tbc" => Flavor::Tbc,
        "classic" | "vanilla" => Flavor::Vanilla,
        _ => return None,
    };
    Some(flavor.interface())
}

fn tokens(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ', '\t']).filter(|token| !token.is_empty())
}

fn names(list: &str, token: &str) -> bool {
    tokens(list).any(|listed| listed.eq_ignore_ascii_case(token))
}

/// The other choice is `glue`, the login screens.
fn allows_in_game(list: &str) -> bool {
    names(list, "game") || names(list, "both")
}

fn names_game(list: &str, game: Game) -> bool {
    names(list, game.name) || names(list, game.flavor.family().name())
}

/// A list with no token that the client knows lets everything load.
fn allows_game(list: &str, game: Game) -> bool {
    let known = Flavor::ALL.into_iter().any(|other| names_game(list, other.into()))
        || OTHER_GAME_TYPES.iter().any(|other| names(list, other));
    !known || names_game(list, game)
}
