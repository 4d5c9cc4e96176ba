//! The files that a TOC addon loads, found without running any of them.

use std::collections::HashSet;
use std::path::PathBuf;

use wowlua_addons::{Addon, AddonPath, Catalog, FileError, Toc};
use wowlua_ui::xml::{self, Element};

pub struct Loaded {
    pub file: PathBuf,
    pub text: Vec<u8>,
    pub is_xml: bool,
    /// The TOC names it, and not only an XML file.
    pub is_listed: bool,
}

/// Why the game would not load something.
pub struct Problem {
    pub file: PathBuf,
    pub line: u32,
    pub message: String,
    pub is_syntax: bool,
}

#[derive(Default)]
pub struct Listing {
    /// In load order, each once.
    pub files: Vec<Loaded>,
    pub problems: Vec<Problem>,
    /// An XML file that names another from the game's folder, and not from its own.
    pub names_whole_path: Option<PathBuf>,
    /// A file that loads more than once.
    pub repeated: Option<PathBuf>,
}

/// A file to load, and the line that asks for it.
struct Mention {
    path: Option<AddonPath>,
    written: String,
    by: PathBuf,
    line: u32,
    is_listed: bool,
}

pub fn list(catalog: &Catalog) -> Listing {
    catalog.main().map(|addon| list_addon(catalog, addon)).unwrap_or_default()
}

pub fn list_addon(catalog: &Catalog, addon: &Addon) -> Listing {
    let mut listing = Listing::default();
    let toc = catalog.disk_path(&addon.toc_path).unwrap_or_default();
    let listed = addon.toc.files.iter().rev().map(|file| Mention {
        path: AddonPath::in_addon(&addon.name, &file.path),
        written: file.path.clone(),
        by: toc.clone(),
        line: file.line as u32,
        is_listed: true,
    });
    let (mut waiting, mut seen) = (listed.collect::<Vec<_>>(), HashSet::new());
    while let Some(mention) = waiting.pop() {
        let found = mention.path.clone().ok_or(FileError::Missing).and_then(|path| {
            let text = catalog.read(&path)?;
            Ok((catalog.locate(&path).ok_or(FileError::Missing)?, path, text))
        });
        let (file, path, text) = match found {
            Ok(found) => found,
            Err(error) => {
                listing.refuse(mention, error);
                continue;
            }
        };
        if !seen.insert(file.clone()) {
            listing.repeated.get_or_insert(file);
            continue;
        }
        match path.is_xml().then(|| xml::parse(&text)) {
            Some(Ok(root)) => {
                waiting.extend(listing.mentions(&addon.toc, &root, &path, &file).into_iter().rev())
            }
            Some(Err(xml::Error { line, message, .. })) => {
                listing.problems.push(Problem { file: file.clone(), line, message, is_syntax: true });
            }
            None => {}
        }
        listing.files.push(Loaded { file, text, is_xml: path.is_xml(), is_listed: mention.is_listed });
    }
    listing
}

impl Listing {
    fn refuse(&mut self, Mention { written, by, line, .. }: Mention, error: FileError) {
        let message = match error {
            FileError::Missing => format!("cannot find {written}"),
            FileError::Unreadable(reason) => format!("cannot read {written}: {reason}"),
            FileError::MissingExternal(message) => message,
            FileError::SuppliedElsewhere => return,
        };
        if self.problems.iter().all(|known| known.message != message) {
            self.problems.push(Problem { file: by, line, message, is_syntax: false });
        }
    }

    fn mentions(&mut self, toc: &Toc, parent: &Element, path: &AddonPath, file: &PathBuf) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for element in &parent.children {
            if element.is("ScopedModifier") {
                mentions.extend(self.mentions(toc, element, path, file));
            }
            let written = element.attribute("file").filter(|_| element.is("Script") || element.is("Include"));
            let Some(written) = &written.and_then(|written| toc.path_in_xml(written)) else { continue };
            let whole = AddonPath::parse(written).inspect(|_| self.names_whole_path = Some(file.clone()));
            let (path, by) = (whole.or_else(|| path.beside(written)), file.clone());
            mentions.push(Mention {
                path,
                written: written.into(),
                by,
                line: element.line,
                is_listed: false,
            });
        }
        mentions
    }
}
