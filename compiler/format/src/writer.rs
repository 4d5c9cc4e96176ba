//! Takes the source's tokens in order, and puts them in a [`Layout`] with the comments between them.
//!
//! A comment is written as late as it can be: with the next space, break or token. The groups that
//! end before it have closed by then, so it breaks only those that it is really inside.

use wowlua_syntax::ast::{Ast, Name, Span};
use wowlua_syntax::{Strings, next_token_end, string_value};

use crate::gap::{Comment, Gap, lines};
use crate::layout::{Break, Group, Layout, Op};
use crate::{Error, Quotes};

/// Bounds the recursion. Lua allows 200 levels, and does not count all that are counted here.
const MAX_DEPTH: u32 = 600;

pub struct Written {
    pub layout: Layout,
    /// The tokens with each node's start and end, then the comments. It is the same for two sources if
    /// they differ only in spaces, quotes and separators, and have the same tree.
    pub meaning: Vec<u8>,
}

pub struct Writer<'a> {
    pub ast: &'a Ast,
    pub strings: &'a Strings,
    pub is_in_decorator: bool,
    pub layout: Layout,
    /// What stands before the next token.
    pub gap: Gap<'a>,
    source: &'a [u8],
    comments: &'a [Span],
    quotes: Quotes,
    meaning: Vec<u8>,
    /// The text of the comments so far.
    said: Vec<u8>,
    depth: u32,
    failure: Option<Error>,
}

impl<'a> Writer<'a> {
    pub fn new(
        source: &'a [u8],
        ast: &'a Ast,
        strings: &'a Strings,
        comments: &'a [Span],
        quotes: Quotes,
    ) -> Self {
        let mut gap = Gap::at(source, comments, 0);
        if let Some(first) = gap.comments.front_mut() {
            first.breaks = 1;
        }
        let (layout, meaning, said) = Default::default();
        Writer {
            ast,
            layout,
            gap,
            source,
            strings,
            comments,
            quotes,
            meaning,
            said,
            is_in_decorator: false,
            depth: 0,
            failure: None,
        }
    }

    pub fn finish(mut self) -> Result<Written, Error> {
        self.expect(self.gap.end == self.source.len() && self.gap.comments.is_empty());
        self.meaning.append(&mut self.said);
        self.failure.map_or(Ok(Written { layout: self.layout, meaning: self.meaning }), Err)
    }

    /// Gives up on the file if the walk and the source have come apart.
    fn expect(&mut self, is_in_step: bool) -> bool {
        if !is_in_step && self.failure.is_none() {
            let Error { code, message, help, .. } = Error::unsafe_to_format();
            self.failure = Some(Error { help, ..Error::at(code, message, self.source, self.gap.end) });
        }
        is_in_step
    }

    /// Writes one node of the tree.
    pub fn node(&mut self, write: impl FnOnce(&mut Self)) {
        if self.failure.is_some() {
            return;
        }
        if self.depth == MAX_DEPTH {
            let message = format!("the code nests more than {MAX_DEPTH} levels deep");
            self.failure = Some(Error::at("E5001", message, self.source, self.gap.end));
            return;
        }
        self.depth += 1;
        self.meaning.push(b'<');
        write(self);
        self.meaning.push(b'>');
        self.depth -= 1;
    }

    // Looking at the source

    pub fn rest(&self) -> &'a [u8] {
        &self.source[self.gap.end..]
    }

    pub fn sees(&self, text: &str) -> bool {
        self.rest().starts_with(text.as_bytes())
    }

    pub fn byte_at(&self, offset: usize) -> Option<u8> {
        self.source.get(offset).copied()
    }

    /// Where the next token ends, if it is one of Lua's own.
    pub fn token_end(&self) -> u32 {
        next_token_end(self.source, self.gap.end as u32)
    }

    pub fn gap_at(&self, offset: usize) -> Gap<'a> {
        Gap::at(self.source, self.comments, offset)
    }

    /// The gap after the next token, which is so long.
    pub fn gap_after(&self, len: usize) -> Gap<'a> {
        self.gap_at((self.gap.end + len).min(self.source.len()))
    }

    /// How many spaces and tabs stand right before an offset.
    pub fn margin(&self, offset: usize) -> usize {
        self.source[..offset].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
    }

    // Tokens

    fn record(&mut self, text: &[u8]) {
        for line in lines(text) {
            self.meaning.extend((line.len() as u32).to_le_bytes());
            self.meaning.extend_from_slice(line);
        }
    }

    /// Writes the next bytes as they are.
    fn take(&mut self, len: usize) {
        self.comments();
        let text = &self.rest()[..len];
        self.record(text);
        self.layout.text(text);
        self.gap = self.gap_after(len);
    }

    pub fn token(&mut self, text: &str) {
        if self.expect(self.sees(text)) {
            self.take(text.len());
        }
    }

    /// A token with a space on each side.
    pub fn spaced(&mut self, text: &str) {
        self.space();
        self.token(text);
        self.space();
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }

    /// Writes the source as it is, up to an offset.
    pub fn copy_to(&mut self, end: u32) {
        if self.expect(end as usize > self.gap.end) {
            self.take(end as usize - self.gap.end);
        }
    }

    /// A name or a keyword.
    pub fn word(&mut self) {
        let len =
            self.rest().iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        self.copy_to((self.gap.end + len) as u32);
    }

    /// The keywords and modifiers up to an offset, each with a space after it.
    pub fn words_before(&mut self, offset: u32) {
        while self.gap.end < offset as usize && self.failure.is_none() {
            self.eat("@");
            self.word();
            self.space();
        }
    }

    /// A name, after any keywords and modifiers.
    pub fn declared(&mut self, name: Name) {
        self.words_before(name.span(self.strings).start);
        self.word();
    }

    /// The string that ends at an offset.
    pub fn string(&mut self, end: u32) {
        if !self.expect(end as usize > self.gap.end) {
            return;
        }
        self.comments();
        let text = &self.source[self.gap.end..end as usize];
        let start = self.meaning.len();
        string_value(text, &mut self.meaning);
        self.meaning.extend((self.meaning.len() - start).to_le_bytes());
        self.layout.text(requoted(text, self.quotes).as_deref().unwrap_or(text));
        self.gap = self.gap_after(text.len());
    }

    /// Passes over the next token and writes nothing. The comments on both its sides are still to come.
    pub fn skip(&mut self, len: usize) {
        let later = self.gap_after(len);
        self.gap.join(later);
    }

    /// Writes the next `,` or `;` as `text`. One that starts a line moves up to what it follows.
    pub fn separator(&mut self, text: &str) {
        if !self.expect(self.sees(",") || self.sees(";")) {
            return;
        }
        if self.gap.has_packager_keyword() {
            self.comments();
            self.gap.breaks = 0;
        } else if !self.gap.has_break() {
            while let Some(comment) = self.gap.comments.pop_front() {
                self.spaced_comment(comment, false);
            }
        }
        self.layout.text(text.as_bytes());
        self.skip(1);
    }

    /// A break, or else a space, and an operator. Comments that end the operator's line stay on that line.
    pub fn operator(&mut self, kind: Option<Break>, text: &str) {
        self.expect(self.sees(text));
        let mut later = Some(self.gap_after(text.len()));
        let may_move = !self.gap.has_packager_keyword();
        if let Some(later) =
            later.take_if(|it| may_move && it.has_line_comment() && !it.has_packager_keyword())
        {
            self.gap.join(later);
        }
        match kind {
            Some(kind) => self.line(kind),
            None if self.gap.has_line_comment() => self.line(Break::Hard),
            None => self.space(),
        }
        self.comments();
        if let Some(later) = later {
            self.gap = later;
        }
        self.record(text.as_bytes());
        self.layout.text(text.as_bytes());
        self.space();
    }

    // Spaces and groups

    pub fn space(&mut self) {
        self.trailing_comments();
        self.layout.push(Op::Space);
    }

    pub fn line(&mut self, kind: Break) {
        self.trailing_comments();
        self.layout.push(Op::Break(if self.gap.has_line_comment() { Break::Hard } else { kind }));
    }

    /// A break before an item, which keeps an empty line that the source has there.
    pub fn item_line(&mut self, kind: Break, is_first: bool) {
        self.line(kind);
        if !is_first && self.gap.first_breaks() > 1 {
            self.layout.push(Op::Blank);
        }
    }

    /// A group that starts at the next token.
    pub fn group(&mut self, write: impl FnOnce(&mut Self)) {
        self.comments();
        self.bare_group(write);
    }

    /// A group that takes in the comments before the next token.
    pub fn bare_group(&mut self, write: impl FnOnce(&mut Self)) {
        self.layout.push(Op::Open(Group::default()));
        write(self);
        self.layout.push(Op::Close);
    }

    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.layout.push(Op::Indent);
        write(self);
        self.layout.push(Op::Dedent);
    }

    // Comments

    fn comment(&mut self, comment: Comment) {
        self.said.extend(lines(comment.text).flat_map(|line| [line, b"\n"]).flatten());
        self.layout.text(comment.text);
    }

    /// A space and a comment. There is none in `(--[[ name ]]`, or in the `]]--` that many end one with.
    fn spaced_comment(&mut self, comment: Comment, follows_comment: bool) {
        let is_joined = match follows_comment {
            true => self.margin(comment.start) == 0,
            false => comment.is_inline && self.layout.text.ends_with(b"("),
        };
        if !is_joined {
            self.layout.push(Op::Space);
        }
        self.comment(comment);
    }

    /// Those that end the line of the last token.
    fn trailing_comments(&mut self) {
        let mut has_any = false;
        while let Some(comment) = self.gap.comments.pop_front_if(|it| it.breaks == 0 && !it.is_inline) {
            self.layout.push(Op::Aside);
            self.spaced_comment(comment, has_any);
            has_any = true;
        }
        if has_any {
            self.layout.push(Op::Wrap);
        }
    }

    /// The next comment, and any more on its line.
    fn comment_line(&mut self) {
        self.layout.push(Op::Wrap);
        if let Some(first) = self.gap.comments.pop_front() {
            self.comment(first);
        }
        while let Some(comment) = self.gap.comments.pop_front_if(|it| it.breaks == 0) {
            self.spaced_comment(comment, true);
        }
        self.layout.push(Op::Align);
    }

    /// All before the next token.
    pub fn comments(&mut self) {
        self.trailing_comments();
        while self.gap.has_line_comment() {
            self.comment_line();
            if self.gap.first_breaks() > 1 {
                self.layout.push(Op::Blank);
            }
        }
        while let Some(comment) = self.gap.comments.pop_front() {
            self.spaced_comment(comment, false);
            if !self.sees(")") {
                self.layout.push(Op::Space);
            }
        }
    }

    /// Those after the last item of a block or list, as far as they are inside it.
    pub fn closing_comments(&mut self, mut is_first: bool, is_inside: impl Fn(&Self, &Comment) -> bool) {
        self.trailing_comments();
        while let Some(comment) = self.gap.comments.pop_front_if(|it| it.breaks == 0) {
            self.spaced_comment(comment, false);
        }
        while self.gap.comments.front().is_some_and(|comment| is_inside(self, comment)) {
            self.item_line(Break::Hard, std::mem::take(&mut is_first));
            self.comment_line();
        }
    }
}

/// The string in the other kind of quotes, if that is asked for and needs no new escape.
fn requoted(text: &[u8], quotes: Quotes) -> Option<Vec<u8>> {
    let (old, new) = match quotes {
        Quotes::Double => (b'\'', b'"'),
        Quotes::Single => (b'"', b'\''),
        Quotes::Preserve => return None,
    };
    let inside = text.strip_circumfix(&[old], &[old]).filter(|inside| !inside.contains(&new))?;
    let (mut result, mut bytes) = (vec![new], inside.iter().copied());
    while let Some(byte) = bytes.next() {
        match (byte == b'\\').then(|| bytes.next()).flatten() {
            Some(escaped) if escaped == old => result.push(old),
            escaped => result.extend([byte].into_iter().chain(escaped)),
        }
    }
    result.push(new);
    Some(result)
}
