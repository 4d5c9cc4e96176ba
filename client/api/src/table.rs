//! Finds lines in a table without reading it.
//!
//! Invariant: a table's lines are sorted as bytes, and each ends in a line feed. So the text is its
//! own index: a look-up is a binary search that touches some fifteen lines, and a process that asks
//! for ten functions never pages in the rest. Comments start with `#`, which sorts first.

use memchr::{memchr, memmem, memrchr};

#[derive(Clone, Copy)]
pub struct Table(pub &'static str);

impl Table {
    /// The text from the first line that does not sort before `key`.
    fn seek(self, key: &[u8]) -> &'static str {
        let bytes = self.0.as_bytes();
        // Both bounds are always the start of a line.
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = low + (high - low) / 2;
            let start = memrchr(b'\n', &bytes[low..middle]).map_or(low, |at| low + at + 1);
            if bytes[start..] < *key {
                low = memchr(b'\n', &bytes[middle..high]).map_or(high, |at| middle + at + 1);
            } else {
                high = start;
            }
        }
        &self.0[low..]
    }

    /// The lines that hold this text.
    pub fn lines_with(self, text: &str) -> impl Iterator<Item = &'static str> {
        let bytes = self.0.as_bytes();
        let start = move |at| memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        memmem::find_iter(bytes, text).filter_map(move |at| self.0[start(at)..].lines().next())
    }

    /// Name and facts of each line of a kind whose name starts with `prefix`.
    /// A prefix that ends in a space asks for exactly that name.
    pub fn lines(
        self,
        kind: &'static str,
        prefix: &[&str],
    ) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let mut key = smallvec::SmallVec::<u8, 96>::new();
        for part in [kind, " "].iter().chain(prefix) {
            key.extend_from_slice_copy(part.as_bytes());
        }
        let mut rest = self.seek(&key);
        std::iter::from_fn(move || {
            if !rest.as_bytes().starts_with(&key) {
                return None;
            }
            let (line, after) = rest.split_once('\n')?;
            rest = after;
            line[kind.len() + 1..].split_once(' ')
        })
    }
}
