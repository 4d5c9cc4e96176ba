use wowlua_addons::{AddonPath, Catalog, FileError, Locale, Package};
use wowlua_api::Flavor;

use crate::{catalog, open};

fn read(catalog: &Catalog, path: &str) -> Result<String, FileError> {
    let path = AddonPath::in_addon(&catalog.main().unwrap().name, path).unwrap();
    catalog.read(&path).map(|bytes| String::from_utf8(bytes).unwrap())
}

fn names(catalog: &Catalog) -> Vec<&str> {
    catalog.addons().iter().map(|addon| addon.name.as_str()).collect()
}

fn problem(folder: &str, files: &[(&str, &str)]) -> String {
    open(folder, &[], files).err().unwrap().to_string()
}

#[test]
fn the_name_and_flavors_come_from_the_tocs() {
    let files = [
        ("repo/Foo.toc", "## Interface: 00000\n## Title: bare"),
        ("repo/Foo-Classic.toc", "## Interface: 11508, 50504\n## Title: family"),
        ("repo/Foo-BCC.toc", "## Interface: 20505\n## Title: legacy"),
        ("repo/Foo_Wrath.toc", "## Interface: 30405"),
    ];
    let package = open("repo", &[], &files).unwrap();
    assert_eq!(package.name(), "Foo");
    assert_eq!(package.flavors(), [Flavor::Mists, Flavor::Tbc, Flavor::Vanilla]);
    assert_eq!(package.skipped_interfaces(), [0, 30405]);
    for (flavor, title) in [(Flavor::Standard, "bare"), (Flavor::Tbc, "legacy"), (Flavor::Vanilla, "family")]
    {
        let catalog = package.catalog(flavor, Locale::default()).unwrap();
        assert_eq!(catalog.main().unwrap().toc.metadata("Title"), Some(title));
    }
}

#[test]
fn a_name_may_end_like_a_suffix() {
    let package = open("Foo_Classic", &[], &[("Foo_Classic/Foo_Classic.toc", "")]).unwrap();
    assert_eq!(package.name(), "Foo_Classic");
}

#[test]
fn an_unusable_folder_is_explained() {
    assert!(problem("r", &[("r/Foo/Foo.toc", "")]).ends_with("these folders in it do: Foo"));
    assert!(problem("r", &[("r/A.toc", ""), ("r/B.toc", "")]).contains("several addons (A, B)"));
    assert!(problem("r", &[("r/A.toc", "#\0#\0")]).contains("save it as UTF-8"));
    let package = open("r", &[], &[("r/A_Mainline.toc", "")]).unwrap();
    let error = package.catalog(Flavor::Tbc, Locale::default()).err().unwrap();
    assert_eq!(error.to_string(), "A has no TOC that loads on tbc; it has A_Mainline.toc");
}

#[test]
fn paths_ignore_case_and_prefer_the_exact_spelling() {
    let files = [("A/A.toc", ""), ("A/Libs/É.lua", "1"), ("A/libs/x.lua", "2"), ("A/libs/X.lua", "3")];
    let catalog = catalog("A", &[], &files);
    assert_eq!(read(&catalog, r"LIBS\é.LUA").unwrap(), "1");
    assert_eq!(read(&catalog, "Libs/./x.lua").unwrap(), "2");
    assert_eq!(read(&catalog, r"..\a\libs\\X.lua").unwrap(), "3");
}

#[test]
fn no_path_leaves_the_addons_tree() {
    let catalog = catalog("up/A", &[], &[("up/A/A.toc", ""), ("up/notes/x.lua", "")]);
    assert_eq!(read(&catalog, "../notes/x.lua"), Err(FileError::Missing));
    for path in ["../x.lua", "../../x.lua", r"..\..\..\..\x.lua"] {
        assert_eq!(AddonPath::in_addon("A", path), None);
    }
}

#[test]
fn siblings_come_from_the_same_checkout() {
    let neighbours = [("r/A/A.toc", ""), ("r/B/B.toc", ""), ("r/A/Deep/Deep.toc", "")];
    let with = |extra| catalog("r/A", &[], &[&neighbours[..], &[extra]].concat());
    assert_eq!(names(&with(("r/.git/HEAD", ""))), ["B", "A"]);
    assert_eq!(names(&with(("r/README", ""))), ["B", "A"]);
    assert_eq!(names(&with(("r/A/.git/HEAD", ""))), ["A"]);
    assert_eq!(names(&with(("r/A/.pkgmeta", "move-folders:\n  A/Deep: Deep"))), ["Deep", "A"]);
}

#[test]
fn a_moved_folder_that_the_checkout_loads_itself_is_no_sibling() {
    let files = [
        ("A/.pkgmeta", "move-folders:\n  A/Core: A_Core\n  A/Extra: A_Extra"),
        ("A/A.toc", "core\\Core.lua"),
        ("A/Core/A_Core.toc", "Core.lua"),
        ("A/Core/Core.lua", ""),
        ("A/Extra/A_Extra.toc", ""),
    ];
    assert_eq!(names(&catalog("A", &[], &files)), ["A_Extra", "A"]);
}

#[test]
fn missing_externals_share_one_message() {
    let pkgmeta =
        "externals:\n  A/Libs/One: url\n  A/Libs/Two:\n    url: url\n  A/Libs/Here: url\n  B/Libs/Other: url";
    let files = [
        ("r/.pkgmeta", pkgmeta),
        ("r/A/A.toc", ""),
        ("r/A/Libs/Here/Here.lua", ""),
        ("Pack/Pack.toc", ""),
        ("Pack/One/One.lua", ""),
    ];
    let alone = catalog("r/A", &[], &files);
    let Err(FileError::MissingExternal(message)) = read(&alone, "libs/one/One.lua") else {
        panic!("not recognised as an external");
    };
    assert!(message.contains("externals: Libs/One, Libs/Two. Copy"), "{message}");
    assert_eq!(read(&alone, "Libs/Here/Typo.lua"), Err(FileError::Missing));
    let supplied = catalog("r/A", &["Pack"], &files);
    assert_eq!(read(&supplied, "Libs/One/One.lua"), Err(FileError::SuppliedElsewhere));
}

#[test]
fn a_library_beside_the_addon_is_its_external() {
    let pkgmeta = "externals:\n  Libs/One: url\n  Libs/Two: url";
    let files = [("A/.pkgmeta", pkgmeta), ("A/A.toc", ""), ("A/Libs/One/One.lua", "one")];
    let catalog = catalog("A", &[], &files);
    assert_eq!(read(&catalog, "../one/One.lua").unwrap(), "one");
    std::assert_matches!(read(&catalog, "../Two/Two.lua"), Err(FileError::MissingExternal(_)));
    assert_eq!(read(&catalog, "../Three/Three.lua"), Err(FileError::Missing));
}

#[test]
fn externals_are_found_wherever_the_packager_finds_them() {
    let is_external = |folder, files: &[_]| {
        matches!(read(&catalog(folder, &[], files), "Libs/One/One.lua"), Err(FileError::MissingExternal(_)))
    };
    let externals = "externals:\n  Libs/One: url\n";
    assert!(is_external("A", &[("A/.git/HEAD", ""), ("A/.pkgmeta-retail", externals), ("A/A.toc", "")]));
    assert!(!is_external("r/A", &[("r/.pkgmeta", externals), ("r/A/A.toc", "")]));
    let lenient = format!("\u{feff}{externals}ignore:\r\n  - *.md\r\n");
    assert!(is_external("A", &[("A/.pkgmeta", &lenient), ("A/A.toc", "")]));
    let modules = "[submodule \"one\"]\n\tpath = Libs/One\n";
    assert!(is_external("A", &[("A/.git/HEAD", ""), ("A/.gitmodules", modules), ("A/A.toc", "")]));
    let merged = format!("{externals}package-as: A\nmove-folders:\n  A/A: A");
    assert!(is_external("r/A", &[("r/.pkgmeta", &merged), ("r/A/A.toc", "")]));
}

#[test]
fn a_folder_on_disk_opens() {
    let folder = tempfile::tempdir().unwrap();
    // In a checkout of its own, nothing above the folder counts.
    std::fs::write(folder.path().join(".git"), "").unwrap();
    std::fs::write(folder.path().join("Foo.TOC"), "## Interface: 120100").unwrap();
    std::fs::write(folder.path().join("Core.lua"), "return").unwrap();
    let package = Package::open(folder.path(), &[]).unwrap();
    let catalog = package.catalog(package.flavors()[0], Locale::default()).unwrap();
    assert_eq!(read(&catalog, "core.lua").unwrap(), "return");
}
