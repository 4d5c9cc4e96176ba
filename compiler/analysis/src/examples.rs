//! Makes a test file of the examples in a source's doc comments.
//!
//! The file has the source's lines and columns: everything but the examples is blank, and each fence
//! becomes the start or the end of a test.

use ahash::AHashMap;
use bstr::ByteSlice;
use wowlua_syntax::Strings;
use wowlua_syntax::ast::{Ast, Name, Span, Statement, StatementKind};

use crate::constant::write_string;
use crate::program::{Kind, Unit, unmarked};
use crate::{Origin, Role};

const FENCE: &[u8] = b"```";

/// The lines of a `wowlua` fence, without the `---`.
struct Example {
    opening: Span,
    code: Vec<Span>,
    /// The closing fence, or the last line of the comment.
    closing: Span,
    /// Where the doc comment ends.
    comment_end: u32,
}

pub(crate) fn test_source(unit: &Unit, strings: &Strings) -> Option<Vec<u8>> {
    let is_own_code = unit.origin == Origin::Package && unit.role == Role::Code;
    if !is_own_code || !matches!(unit.kind, Kind::Script | Kind::Module) || unit.is_broken {
        return None;
    }
    let examples = find(unit);
    let last = examples.last()?;
    let mut lines = vec![Vec::new(); unit.line(last.closing.start) as usize];
    let mut imports = imports(unit, strings);
    let (names, mut counts) = (declaration_names(unit, strings), AHashMap::new());
    for example in &examples {
        let subject = names.get(&(unit.line(example.comment_end) + 1)).map_or("file", String::as_str);
        let count = counts.entry(subject).and_modify(|count| *count += 1).or_insert(1);
        let name =
            if *count == 1 { format!("{subject} example") } else { format!("{subject} example {count}") };
        let index = |span: Span| unit.line(span.start) as usize - 1;
        let opening = &mut lines[index(example.opening)];
        opening.extend(b"do @__example(");
        write_string(opening, name.as_bytes());
        opening.extend(b") local function __run()");
        for &code in &example.code {
            let text = &unit.text[code.range()];
            if text.trim_ascii_start().starts_with(b"import ") && text.contains_str(" from ") {
                let before_comment = text.rfind_byteset(b"\"'").map_or(text, |quote| &text[..=quote]);
                imports.extend(Some(before_comment.to_vec()).filter(|import| !imports.contains(import)));
                continue;
            }
            let margin = code.start - unit.line_span(unit.line(code.start)).start;
            lines[index(code)] = [&b" ".repeat(margin as usize), text].concat();
        }
        // Without a closing fence, the last line may end in a comment.
        let is_open = example.code.last() == Some(&example.closing);
        lines.resize(lines.len().max(index(example.closing) + 2), Vec::new());
        lines[index(example.closing) + usize::from(is_open)].extend(b" end end ");
    }
    lines[0].splice(..0, imports.join(&b' ').into_iter().chain(*b" "));
    Some(lines.join(&b'\n'))
}

fn find(unit: &Unit) -> Vec<Example> {
    let text = |span: Span| unit.text[span.range()].trim_ascii();
    let is_doc = |comment: &&Span| unit.text[comment.range()].starts_with(b"---");
    let docs: Vec<Span> =
        (unit.comments.iter().filter(is_doc)).map(|it| Span { start: it.start + 3, ..*it }).collect();
    let mut examples = Vec::new();
    let adjoin = |a: &Span, b: &Span| {
        let between = &unit.text[a.end as usize + 1..b.start as usize - 3];
        between.iter().all(|byte| matches!(byte, b' ' | b'\t'))
    };
    for comment in docs.chunk_by(adjoin) {
        let comment_end = comment[comment.len() - 1].end;
        let mut lines = comment.iter().copied();
        while let Some(opening) = lines.find(|&line| text(line).starts_with(FENCE)) {
            let mut closing = opening;
            let inside =
                lines.by_ref().inspect(|&line| closing = line).take_while(|&line| text(line) != FENCE);
            let code = inside.collect();
            let tags = text(opening)[FENCE.len()..].split(|byte| b" \t,".contains(byte));
            let tags: Vec<_> = tags.filter(|tag| !tag.is_empty()).collect();
            if tags.first() == Some(&&b"wowlua"[..])
                && !tags.iter().any(|tag| matches!(*tag, b"norun" | b"ignore"))
            {
                examples.push(Example { opening, code, closing, comment_end });
            }
        }
    }
    examples
}

/// The names that a top-level statement declares.
fn declared(ast: &Ast, statement: &Statement, strings: &Strings) -> Vec<Span> {
    let span = |name: Name| name.span(strings);
    match unmarked(ast, statement).kind {
        StatementKind::Local { names, .. } | StatementKind::Destructure { fields: names, .. } => {
            ast[names].iter().map(|binding| span(binding.name)).collect()
        }
        StatementKind::Function { target, .. } => vec![ast[target].span],
        StatementKind::Const { binding, .. } => vec![span(ast[binding].name)],
        StatementKind::Class(class) | StatementKind::Interface(class) => vec![span(ast[class].name)],
        StatementKind::LocalFunction { name, .. }
        | StatementKind::Enum { name, .. }
        | StatementKind::Alias { name, .. }
        | StatementKind::Overload { name, .. } => vec![span(name)],
        _ => Vec::new(),
    }
}

/// By the line that the declaration starts on.
fn declaration_names(unit: &Unit, strings: &Strings) -> AHashMap<u32, String> {
    let (ast, mut names) = (&unit.ast, AHashMap::new());
    for statement in &ast[ast.main.statements] {
        let Some(name) = declared(ast, statement, strings).first().map(|&name| unit.quote(name)) else {
            continue;
        };
        if let StatementKind::Class(class) = unmarked(ast, statement).kind {
            for member in &ast[ast[class].members] {
                let start = ast[member.decorators].first().map_or(member.span, |first| first.span).start;
                names.insert(unit.line(start), format!("{name}.{}", unit.quote(member.name.span(strings))));
            }
        }
        names.insert(unit.line(statement.span.start), name);
    }
    names
}

fn imports(unit: &Unit, strings: &Strings) -> Vec<Vec<u8>> {
    let ast = &unit.ast;
    let is_export =
        |statement: &&Statement| matches!(statement.kind, StatementKind::Marked { exported: true, .. });
    let exports = ast[ast.main.statements].iter().filter(is_export).flat_map(|it| declared(ast, it, strings));
    let mut exports: Vec<&[u8]> = exports.map(|name| &unit.text[name.range()]).collect();
    exports.sort_unstable();
    exports.dedup();
    let expect = if exports.contains(&&b"expect"[..]) { "" } else { ", expect" };
    let mut imports = vec![format!("import test as __example{expect} from \"wowlua:test\"").into_bytes()];
    if !exports.is_empty() {
        let mut import = [b"import ", &exports.join(&b',')[..], b" from "].concat();
        write_string(
            &mut import,
            format!("./{}", unit.source.path.rsplit('/').next().unwrap_or_default()).as_bytes(),
        );
        imports.push(import);
    }
    imports
}
