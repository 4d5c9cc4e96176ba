//! Runs one addon's files: those of its TOC in order, depth first through `<Script>` and `<Include>`.
//!
//! A file that is missing or fails is reported with the line that named it, and the rest still load.

use std::sync::Arc;

use wowlua_addons::{Addon, AddonId, AddonPath, Environment, FileError, Role, TocFile};
use wowlua_compiler::SyntaxError;
use wowlua_ui::xml::Element;
use wowlua_vm::{Chunk, Error, FunctionHandle, Result, TableHandle, Taint};

use crate::{Client, Origin, blizzard, xml};

const MAX_INCLUDE_DEPTH: usize = 64;
/// A few XML files that each include the next twice would otherwise load for ever.
const MAX_FILES: usize = 100_000;

/// The file that an XML element came from.
#[derive(Clone, Debug)]
pub(crate) struct XmlFile {
    name: Arc<str>,
    pub taint: Taint,
    pub modifiers: xml::Modifiers,
    /// What the addon's Lua files get as their second argument.
    pub addon_table: Option<TableHandle>,
}

impl XmlFile {
    pub fn new(name: &str, taint: Taint) -> Self {
        Self { name: name.into(), taint, modifiers: xml::Modifiers::default(), addon_table: None }
    }

    /// Such as `Interface/AddOns/Foo/Frames.xml`.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The line that names a file.
#[derive(Clone, Copy)]
struct Mention<'a> {
    file: &'a str,
    line: usize,
}

pub(super) struct FileLoader<'a> {
    client: &'a Client<'a>,
    addon: Arc<Addon>,
    table: TableHandle,
    taint: Taint,
    /// That of the addon, and that of the file being loaded.
    home: Environment,
    environment: Environment,
    /// The XML files being loaded, outermost first.
    includes: Vec<AddonPath>,
    file_count: usize,
    /// Once a library is known to be missing, running more code would only bury that message under
    /// its consequences. The remaining files are still looked for.
    lacks_external: bool,
    has_failed: bool,
}

impl<'a> FileLoader<'a> {
    pub fn new(client: &'a Client<'a>, id: AddonId) -> Self {
        let addon = client.state.loader.addon(id);
        let home =
            if addon.role == Role::Blizzard { addon.toc.blizzard.environment } else { Environment::Global };
        Self {
            client,
            table: client.table_of(id),
            taint: client.taint_of(&addon),
            home,
            environment: home,
            addon,
            includes: Vec::new(),
            file_count: 0,
            lacks_external: false,
            has_failed: false,
        }
    }

    /// For running an addon's files again in the secure environment, where they share a new table.
    pub fn for_secure_copy(client: &'a Client<'a>, id: AddonId) -> Self {
        Self { home: Environment::Secure, table: client.lua.create_table(), ..Self::new(client, id) }
    }

    /// Whether a file was missing or malformed.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn load_listed(&mut self, is_wanted: impl Fn(&TocFile) -> bool) -> Result<()> {
        let addon = self.addon.clone();
        for file in addon.toc.files.iter().filter(|file| is_wanted(file)) {
            if addon.role == Role::Blizzard {
                if file.only_in.is_some_and(|only| only != self.home) {
                    continue;
                }
                self.environment = file.loads_into.unwrap_or(self.home);
            }
            let path = AddonPath::in_addon(&addon.name, &file.path);
            self.load(path, &file.path, Mention { file: &addon.toc_path, line: file.line })?;
        }
        Ok(())
    }

    /// Whether the addon has a `Bindings.xml`, which loads without being listed.
    pub fn load_bindings(&mut self) -> Result<bool> {
        let catalog = &self.client.state.config.addons;
        let Some(path) = self.addon.bindings_files().find(|path| catalog.locate(path).is_some()) else {
            return Ok(false);
        };
        if let Some(root) = self.read_xml(&path, Mention { file: path.as_str(), line: 1 }) {
            let file = XmlFile::new(path.as_str(), self.taint);
            self.contain(|| crate::input::load_bindings(self.client, &root, &file))?;
        }
        Ok(true)
    }

    fn load(&mut self, path: Option<AddonPath>, written: &str, mention: Mention) -> Result<()> {
        self.file_count += 1;
        match path {
            _ if self.file_count > MAX_FILES => {}
            _ if self.file_count == MAX_FILES => {
                self.fail_at(mention, format!("{} loads {MAX_FILES} files or more", self.addon.name));
            }
            None => {
                self.fail_at(mention, format!("Couldn't open {written}: the path leaves Interface/AddOns"))
            }
            Some(path) if path.is_xml() => self.load_xml(path, mention)?,
            Some(path) => {
                let config = &self.client.state.config;
                match config.cache.lua_file(&config.addons, &path) {
                    Ok(compiled) => self.run_chunk(compiled)?,
                    Err(error) => self.fail_to_open(&path, error, mention),
                }
            }
        }
        Ok(())
    }

    fn load_xml(&mut self, path: AddonPath, mention: Mention) -> Result<()> {
        if self.includes.iter().any(|open| open.as_str().eq_ignore_ascii_case(path.as_str())) {
            self.fail_at(mention, format!("{path} includes itself"));
        } else if self.includes.len() == MAX_INCLUDE_DEPTH {
            self.fail_at(mention, format!("{path} is included more than {MAX_INCLUDE_DEPTH} levels deep"));
        } else if let Some(root) = self.read_xml(&path, mention) {
            if root.is("Ui") {
                let (modifiers, addon_table) =
                    (xml::Modifiers::of(self.environment), Some(self.table.clone()));
                let file = XmlFile { modifiers, addon_table, ..XmlFile::new(path.as_str(), self.taint) };
                self.includes.push(path.clone());
                root.children.iter().try_for_each(|element| self.load_element(element, &path, &file))?;
                self.includes.pop();
            } else {
                self.client.warn(format!("{path}:{}: Unrecognized XML: {}", root.line, root.name));
            }
        }
        Ok(())
    }

    fn load_element(&mut self, element: &Arc<Element>, path: &AddonPath, file: &XmlFile) -> Result<()> {
        if element.is("ScopedModifier") {
            let file = XmlFile { modifiers: file.modifiers.within(element), ..file.clone() };
            return element.children.iter().try_for_each(|child| self.load_element(child, path, &file));
        }
        let is_script = element.is("Script");
        if !is_script && !element.is("Include") {
            return self.contain(|| xml::load_element(self.client, element, file));
        }
        if let Some(written) = &element.attribute("file").and_then(|file| self.addon.toc.path_in_xml(file)) {
            self.load(
                self.client.state.config.addons.named_in(path, written),
                written,
                Mention { file: path.as_str(), line: element.line as usize },
            )?;
        }
        if is_script && !element.text.is_empty() {
            // Blank lines in front make the script's lines those of the file.
            let source = "\n".repeat(element.text_line.saturating_sub(1) as usize) + &element.text;
            self.run_chunk(self.client.state.config.cache.snippet(&format!("@{path}"), &source))?;
        }
        Ok(())
    }

    fn read_xml(&mut self, path: &AddonPath, mention: Mention) -> Option<Arc<Element>> {
        let config = &self.client.state.config;
        match config.cache.xml_file(&config.addons, path) {
            Ok(Ok(root)) => return Some(root),
            Ok(Err(error)) => {
                self.fail_at(Mention { file: path.as_str(), line: error.line as usize }, error.message)
            }
            Err(error) => self.fail_to_open(path, error, mention),
        }
        None
    }

    fn run_chunk(&mut self, compiled: std::result::Result<Arc<Chunk>, SyntaxError>) -> Result<()> {
        match compiled {
            Ok(chunk) => return self.run(|loader| loader.instantiate(&chunk)),
            Err(error) => self.fail(error.into()),
        }
        Ok(())
    }

    fn instantiate(&self, chunk: &Arc<Chunk>) -> FunctionHandle {
        if !blizzard::is_blizzards(chunk) {
            self.client.state.gaps.note_file(chunk);
        }
        let function = self.client.lua.load_chunk(chunk);
        self.client.lua.enter(|cx| {
            if let Some(secure) =
                blizzard::secure_environment(cx).filter(|_| self.environment == Environment::Secure)
            {
                function.fetch(cx).set_environment(cx, secure);
            }
        });
        function
    }

    /// Calls a function as one of the addon's files. It is made under the addon's taint.
    pub fn run(&mut self, make: impl FnOnce(&Self) -> FunctionHandle) -> Result<()> {
        let mut library = None;
        self.contain(|| {
            let args = (self.addon.name.as_str(), &self.table);
            let notice = |error: &Error| library = missing_library(&error.to_string());
            self.client.call_noticing(Origin::Load, make(self), args, notice)
        })?;
        let catalog = &self.client.state.config.addons;
        if let Some(message) = library.and_then(|library| catalog.explain_unloaded(&self.addon, &library)) {
            self.lacks_external = true;
            self.fail(Error::plain(format!("{}: {message}", self.addon.toc_path)));
        }
        Ok(())
    }

    fn contain(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.lacks_external {
            return Ok(());
        }
        let budget = self.client.state.config.limits.load_instructions;
        self.client.contain(Origin::Load, self.taint, budget, work)
    }

    fn fail_to_open(&mut self, path: &AddonPath, error: FileError, mention: Mention) {
        match error {
            // Mirrors drop a file here and there. An addon that lacks many is not in the catalog.
            FileError::Missing if self.addon.role == Role::Blizzard => {}
            FileError::Missing => self.fail_at(mention, format!("Couldn't open {path}")),
            FileError::Unreadable(reason) => self.fail_at(mention, format!("Couldn't open {path}: {reason}")),
            FileError::MissingExternal(message) if !self.lacks_external => {
                self.lacks_external = true;
                self.fail_at(mention, message);
            }
            FileError::MissingExternal(_) | FileError::SuppliedElsewhere => {}
        }
    }

    fn fail_at(&mut self, Mention { file, line }: Mention, problem: String) {
        self.fail(Error::plain(format!("{file}:{line}: {problem}")));
    }

    fn fail(&mut self, mut error: Error) {
        self.has_failed = true;
        self.client.report_error_from(Origin::Load, &mut error);
    }
}

/// The library that an error says is not there. Addons ask LibStub for every library but itself.
fn missing_library(message: &str) -> Option<String> {
    if message.ends_with("'LibStub' (a nil value)") {
        return Some("LibStub".into());
    }
    Some(message.split_once("Cannot find a library instance of \"")?.1.split_once('"')?.0.to_owned())
}
