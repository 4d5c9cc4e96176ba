//! Numbers to text.
//!
//! A double is `m * 2^e`, so times `10^k` it is `m * 5^k * 2^(e + k)`. For `k` up to 27 that is one
//! 128-bit product and a shift, with nothing lost, so rounding it gives C's digits exactly. Numbers
//! outside that range go to the standard library, which is exact too but several times slower.

use core::fmt::NumBuffer;
use std::io::Write;

/// Appends `n` as `tostring` shows it: C's `%.14g`.
#[inline]
pub fn write(out: &mut Vec<u8>, n: f64) {
    if n.is_sign_negative() {
        out.push(b'-');
    }
    let magnitude = n.abs();
    let whole = magnitude as i64;
    if whole as f64 == magnitude && magnitude < 1e14 {
        write_unsigned(out, whole as u64);
    } else if n.is_finite() {
        write_general(out, magnitude, 14, false);
    } else {
        out.extend_from_slice(if n.is_nan() { b"nan" } else { b"inf" });
    }
}

/// Appends the decimal digits of `n`.
#[inline]
pub fn write_unsigned(out: &mut Vec<u8>, n: u64) {
    write_digits(out, n, 1);
}

/// Appends a finite, non-negative `n` as `%.{decimals}f`.
pub fn write_fixed(out: &mut Vec<u8>, n: f64, decimals: usize) {
    let Some(digits) = scale(n, decimals).and_then(Scaled::rounded) else {
        write!(out, "{n:.decimals$}").expect("writing to a Vec cannot fail");
        return;
    };
    write_digits(out, digits, decimals + 1);
    insert_point(out, out.len() - decimals);
}

/// Appends a finite, non-negative `n` as `%.{decimals}e`.
pub fn write_exponent(out: &mut Vec<u8>, n: f64, decimals: usize) {
    let start = out.len();
    let exponent = write_significant(out, n, decimals + 1);
    insert_point(out, start + 1);
    write_suffix(out, exponent);
}

/// Appends a finite, non-negative `n` as `%.{precision}g`. With `keep_zeros`, as for `%#g`, the
/// zeros that end the fraction stay.
pub fn write_general(out: &mut Vec<u8>, n: f64, precision: usize, keep_zeros: bool) {
    let precision = precision.max(1);
    let start = out.len();
    let exponent = write_significant(out, n, precision);
    let plain = (-4..precision as i32).contains(&exponent);
    let point = start + if plain { exponent.max(0) as usize } else { 0 } + 1;
    while !keep_zeros && out.len() > point && out.last() == Some(&b'0') {
        out.pop();
    }
    if plain && exponent < 0 {
        let lead = &b"0.000"[..(1 - exponent) as usize];
        let end = out.len();
        out.extend_from_slice(lead);
        out.copy_within(start..end, start + lead.len());
        out[start..start + lead.len()].copy_from_slice(lead);
    } else {
        insert_point(out, point);
    }
    if !plain {
        write_suffix(out, exponent);
    }
}

/// Puts a decimal point at `index` if any digit would follow it.
fn insert_point(out: &mut Vec<u8>, index: usize) {
    if index < out.len() {
        out.insert(index, b'.');
    }
}

fn write_suffix(out: &mut Vec<u8>, exponent: i32) {
    out.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
    write_digits(out, exponent.unsigned_abs().into(), 2);
}

/// Appends the first `count` digits of `n`, rounded, and returns the power of ten of the first.
fn write_significant(out: &mut Vec<u8>, n: f64, count: usize) -> i32 {
    if let Some((digits, exponent)) = significant(n, count) {
        write_digits(out, digits, count);
        return exponent;
    }
    let text = format!("{n:.*e}", count - 1);
    let (digits, exponent) = text.split_once('e').expect("`{:e}` writes an exponent");
    out.extend(digits.bytes().filter(u8::is_ascii_digit));
    exponent.parse().expect("the exponent is an integer")
}

fn significant(n: f64, count: usize) -> Option<(u64, i32)> {
    let limit = FIVES[..20].get(count)? << count;
    // floor(binary exponent * log10(2)): the decimal exponent, or one less.
    let mut exponent = (((n.to_bits() >> 52) as i32 - 1023) * 78913) >> 18;
    let scale_for = |exponent| scale(n, usize::try_from(count as i32 - 1 - exponent).ok()?);
    let mut scaled = scale_for(exponent)?;
    if scaled.product >> scaled.shift >= u128::from(limit) {
        exponent += 1;
        scaled = scale_for(exponent)?;
    }
    let digits = scaled.rounded()?;
    Some(if digits == limit { (limit / 10, exponent + 1) } else { (digits, exponent) })
}

/// Exactly `product / 2^shift`.
struct Scaled {
    product: u128,
    shift: u32,
}

impl Scaled {
    fn rounded(self) -> Option<u64> {
        round_shift(self.product, self.shift).try_into().ok()
    }
}

/// `n * 10^power`, if 128 bits can hold it.
fn scale(n: f64, power: usize) -> Option<Scaled> {
    let five = *FIVES.get(power)?;
    if n == 0.0 {
        return Some(Scaled { product: 0, shift: 1 });
    }
    let bits = n.to_bits();
    // The mantissa is moved to the top of its word, so that whole numbers shift right too.
    let mantissa = bits << 11 | 1 << 63;
    let shift = 1086 - (bits >> 52) as i32 - power as i32;
    (1..128)
        .contains(&shift)
        .then(|| Scaled { product: u128::from(mantissa) * u128::from(five), shift: shift as u32 })
}

/// `n / 2^shift` for a shift from 1 to 128, rounded to the nearest integer, ties to even.
pub(crate) fn round_shift(n: u128, shift: u32) -> u128 {
    let whole = n >> (shift - 1) >> 1;
    let fraction = n << (128 - shift);
    whole + u128::from(fraction | whole & 1 > 1 << 127)
}

/// Appends `n` with leading zeros up to `at_least` digits.
#[inline]
fn write_digits(out: &mut Vec<u8>, n: u64, at_least: usize) {
    let mut buffer = NumBuffer::new();
    let digits = n.format_into(&mut buffer);
    if at_least > digits.len() {
        out.resize(out.len() + at_least - digits.len(), b'0');
    }
    out.extend_from_slice(digits.as_bytes());
}

static FIVES: [u64; 28] = {
    let mut powers = [1; 28];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = powers[i - 1] * 5;
        i += 1;
    }
    powers
};
