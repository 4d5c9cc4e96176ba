//! Sizes a table's two parts when its hash is full, by PUC's rule: the array gets the largest power
//! of two that would be more than half used, and the hash just enough for the rest.

use std::alloc::{self, Layout};

use super::filter;
use super::storage::{Key, Node, Storage, no_nodes};
use crate::core::heap::BOX_HEADER;
use crate::core::slot::Slot;
use crate::core::state::Context;
use crate::core::value::Value;

/// No array grows by itself beyond two to this power.
const ARRAY_BITS: usize = 26;
/// Looking through this many slots is too little work to note.
const FREE_SCAN: usize = 256;

/// How many integer keys there are in each range `2^(n-1) < key <= 2^n`.
#[derive(Default)]
struct Census {
    by_power: [u32; ARRAY_BITS + 1],
    integers: usize,
    others: usize,
}

impl Census {
    #[inline(always)]
    fn add(&mut self, key: Key) {
        match key.array_offset() {
            Some(offset) if offset < 1 << ARRAY_BITS => {
                self.by_power[offset.bit_width() as usize] += 1;
                self.integers += 1;
            }
            _ => self.others += 1,
        }
    }

    /// The array's size, and how many keys are left for the hash.
    #[inline(always)]
    fn sizes(&self) -> (usize, usize) {
        let (mut array_len, mut in_array, mut so_far) = (0, 0, 0);
        for (power, &count) in self.by_power.iter().enumerate() {
            let half = (1 << power) / 2;
            if half >= self.integers {
                break;
            }
            so_far += count as usize;
            if count > 0 && so_far > half {
                (array_len, in_array) = (1 << power, so_far);
            }
        }
        (array_len, self.integers + self.others - in_array)
    }
}

fn layout<T>(count: usize) -> Layout {
    Layout::array::<T>(count).expect("a table's size fits in memory")
}

/// Moves a block of `old` items to one of `new`, filling what is added.
///
/// # Safety
/// `block` must have come from here with `old` items, unless `old` is 0.
#[inline(always)]
pub(in crate::core) unsafe fn reallocate<T: Copy>(block: *mut T, old: usize, new: usize, fill: T) -> *mut T {
    // SAFETY: The caller vouches for the old layout; no size given to the allocator is 0, and the
    // writes stay inside the new block.
    unsafe {
        let moved = match (old, new) {
            (0, 0) => return block,
            (_, 0) => {
                alloc::dealloc(block.cast(), layout::<T>(old));
                return block;
            }
            (0, _) => alloc::alloc(layout::<T>(new)),
            _ => alloc::realloc(block.cast(), layout::<T>(old), layout::<T>(new).size()),
        };
        if moved.is_null() {
            alloc::handle_alloc_error(layout::<T>(new));
        }
        let moved = moved.cast::<T>();
        (old..new).for_each(|index| moved.add(index).write(fill));
        moved
    }
}

impl<'gc> Storage<'gc> {
    /// Makes room for `new_key`.
    #[inline(never)]
    pub(super) fn rehash(&self, cx: Context<'gc>, new_key: Key) {
        let mut census = Census::default();
        census.add(new_key);
        let (array, mut start) = (self.array.get(), 0);
        for (power, count) in census.by_power.iter_mut().enumerate() {
            if start >= self.array_len() {
                break;
            }
            let end = self.array_len().min(1 << power);
            let used = (start..end).filter(|&offset| !array.plus(offset).is_nil()).count();
            *count += used as u32;
            census.integers += used;
            start = end;
        }
        census.others += self.array_len() - start;
        for index in 0..self.node_count() as u32 {
            if !self.node_slot(index).is_nil() {
                census.add(self.node(index).key);
            }
        }
        if self.end_position() > FREE_SCAN {
            cx.note_work(self.end_position() / 4);
        }
        let (array_len, in_hash) = census.sizes();
        // A lazy table remembers its misses in nodes without a value, which need room too.
        let spare = if self.has_flag(filter::LAZY) { in_hash + 8 } else { 0 };
        self.resize(cx, array_len, in_hash + spare);
    }

    /// Grows the array to `len` slots, as a constructor's list does.
    #[inline]
    pub fn grow_array(&self, cx: Context<'gc>, len: usize) {
        if len > self.array_len() {
            self.resize(cx, len, self.node_count());
        }
    }

    /// Gives a new table its parts.
    #[inline(always)]
    pub(super) fn reserve(&self, cx: Context<'gc>, array_len: usize, in_hash: usize) {
        if array_len > 0 {
            self.set_array_len(cx, 0, array_len);
        }
        if in_hash > 0 {
            self.install_nodes(cx, in_hash);
        }
    }

    #[inline(always)]
    fn set_array_len(&self, cx: Context<'gc>, old: usize, new: usize) {
        cx.account(new.saturating_sub(old) * size_of::<Value>());
        let len = u32::try_from(new).expect("the memory cap bounds an array");
        // SAFETY: Callers pass the size that the array was last given here.
        self.array.set(Slot(unsafe { reallocate(self.array.get().0, old, new, Value::NIL) }));
        self.array_len.set(len);
    }

    /// Replaces the nodes, which the caller frees, with empty ones.
    #[inline(always)]
    fn install_nodes(&self, cx: Context<'gc>, in_hash: usize) {
        let count = if in_hash == 0 { 0 } else { in_hash.next_power_of_two() };
        let limit = u32::try_from(count).expect("the memory cap bounds a hash");
        cx.account(count * size_of::<Node>());
        // SAFETY: There is no old block.
        self.nodes.set(unsafe { reallocate(no_nodes(), 0, count, Node::EMPTY) });
        self.node_mask.set(limit.saturating_sub(1));
        self.free_limit.set(limit);
    }

    #[inline(never)]
    fn resize(&self, cx: Context<'gc>, array_len: usize, in_hash: usize) {
        let (old_len, old_nodes, old_count) = (self.array_len(), self.nodes.get(), self.node_count());
        if array_len > old_len {
            self.set_array_len(cx, old_len, array_len);
        }
        self.install_nodes(cx, in_hash);
        self.filter.set(self.filter.get() & filter::FLAGS);
        let move_in = |key: Key, value: Value<'gc>| {
            if !value.is_nil() {
                let in_array = key.array_offset().and_then(|offset| self.array_slot(offset));
                let slot = in_array.or_else(|| Some(self.node_slot(self.claim_node(key)?)));
                slot.expect("the new sizes hold every key").set(value);
            }
        };
        if array_len < old_len {
            self.array_len.set(array_len as u32);
            for offset in array_len..old_len {
                move_in(Key::integer(offset + 1), self.array.get().plus(offset).get());
            }
            self.set_array_len(cx, old_len, array_len);
        }
        // SAFETY: The old block has `old_count` nodes and nothing points to it any more.
        unsafe {
            for index in (0..old_count).rev() {
                let node = old_nodes.add(index).read();
                move_in(node.key, node.value);
            }
            reallocate(old_nodes, old_count, 0, Node::EMPTY);
        }
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        let parts = self.array_len() * size_of::<Value>() + self.node_count() * size_of::<Node>();
        BOX_HEADER + size_of::<Self>() + parts
    }
}

impl Drop for Storage<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: Both blocks have the sizes that the table records.
        unsafe {
            reallocate(self.array.get().0, self.array_len(), 0, Value::NIL);
            reallocate(self.nodes.get(), self.node_count(), 0, Node::EMPTY);
        }
    }
}
