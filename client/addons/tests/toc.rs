use wowlua_addons::{Locale, Toc};
use wowlua_api::Flavor;

fn parse(text: &str) -> Toc {
    Toc::parse(text, Flavor::Standard, Locale::default())
}

fn files(text: &str, flavor: Flavor, locale: &str) -> Vec<String> {
    let toc = Toc::parse(text, flavor, locale.parse().unwrap());
    toc.files.into_iter().map(|file| file.path).collect()
}

#[test]
fn every_line_ending_and_a_byte_order_mark_read_alike() {
    for ending in ["\n", "\r\n", "\r", " \t\n"] {
        let toc = parse(&"\u{feff}## Title: T\n# no.lua\n\nA.lua\n".replace('\n', ending));
        assert_eq!(toc.metadata("Title"), Some("T"));
        let files: Vec<_> = toc.files.iter().map(|file| (&*file.path, file.line)).collect();
        assert_eq!(files, [("A.lua", 4)]);
    }
}

#[test]
fn a_hash_after_spaces_starts_a_file_name() {
    assert_eq!(parse(" # A.lua").files[0].path, "# A.lua");
}

#[test]
fn a_line_ends_after_1024_characters() {
    let toc = parse(&format!("## Notes: {}", "é".repeat(2000)));
    assert_eq!(toc.metadata("Notes").unwrap().chars().count(), 1014);
}

#[test]
fn dependencies_add_up_under_every_spelling() {
    let toc = parse("## Dep: A\n## RequiredDeps: B, My Lib\n##Dependencies:C,\n## OptionalDeps: D");
    assert_eq!(toc.dependencies, ["A", "B", "My Lib", "C"]);
    assert_eq!(toc.optional_dependencies, ["D"]);
}

#[test]
fn metadata_prefers_the_locale_and_hides_loader_directives() {
    let text = "## Title-deDE: Hallo\n## Title: Old\n## Title: Hi [|cff00ff00x|r]\n## X-Url: a:b\n## Other: 1\n## Interface: 1";
    let toc = parse(text);
    assert_eq!(toc.metadata("title"), Some("Hi [|cff00ff00x|r]"));
    assert_eq!(toc.metadata("X-Url"), Some("a:b"));
    assert_eq!((toc.metadata("Other"), toc.metadata("Interface")), (None, None));
    let german = Toc::parse(text, Flavor::Standard, "deDE".parse().unwrap());
    assert_eq!(german.metadata("Title"), Some("Hallo"));
}

#[test]
fn all_conditions_of_a_line_must_hold() {
    let text = "a [AllowLoadGameType mainline]\n\
                b [AllowLoadGameType vanilla tbc]\n\
                [ExcludeLoadGameType vanilla] c [AllowLoadTextLocale frFR, deDE]\n\
                d [AllowLoadGameType someday]\n\
                e [AllowLoadGameType wrath]\n\
                f [AllowLoadGameType standard]";
    assert_eq!(files(text, Flavor::Standard, "enUS"), ["a", "d", "f"]);
    assert_eq!(files(text, Flavor::Camelot, "deDE"), ["a", "c", "d"]);
    assert_eq!(files(text, Flavor::Vanilla, "deDE"), ["b", "d"]);
}

#[test]
fn directives_take_conditions_too() {
    let toc = parse("## Title: A [AllowLoadGameType mainline]\n## Title: B [AllowLoadGameType classic]");
    assert_eq!(toc.metadata("Title"), Some("A"));
}

#[test]
fn variables_fill_in_paths() {
    let text = r"[Family]\[Game]_[TextLocale].lua";
    assert_eq!(files(text, Flavor::Tbc, "koKR"), [r"Classic\TBC_koKR.lua"]);
}

#[test]
fn a_keyword_for_the_latest_interface_names_its_flavor() {
    let toc = parse("## Interface: @toc-version-retail@, @toc-version-wrath@, @toc-version-bcc@, @other@");
    assert_eq!(toc.interfaces, [Flavor::Standard.interface(), Flavor::Tbc.interface()]);
    assert!(!toc.out_of_date);
}
