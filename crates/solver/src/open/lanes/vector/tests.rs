//! Each register that this processor has, against the same operations on one byte at a time.

use super::*;

struct Check {
    a: [u8; 64],
    b: [u8; 64],
}

fn bytes<R: Register>(register: R) -> Vec<u8> {
    let mut bytes = vec![0; R::WIDTH];
    register.store(&mut bytes);
    bytes
}

impl VectorCode for &Check {
    type Output = ();

    fn run<R: Register>(self) {
        let (a, b) = (&self.a[..R::WIDTH], &self.b[..R::WIDTH]);
        let (x, y) = (R::load(a), R::load(b));
        let each = |operation: &dyn Fn(u8, u8) -> u8| -> Vec<u8> {
            a.iter().zip(b).map(|(&a, &b)| operation(a, b)).collect()
        };
        assert_eq!(bytes(x.and(y)), each(&|a, b| a & b));
        assert_eq!(bytes(x.or(y)), each(&|a, b| a | b));
        assert_eq!(bytes(x.xor(y)), each(&|a, b| a ^ b));
        assert_eq!(bytes(x.wrapping_add(y)), each(&u8::wrapping_add));
        let signed_sum = |a: u8, b: u8| a.cast_signed().saturating_add(b.cast_signed()) as u8;
        assert_eq!(bytes(x.signed_saturating_add(y)), each(&signed_sum));
        assert_eq!(bytes(x.saturating_sub(y)), each(&u8::saturating_sub));
        assert_eq!(bytes(x.max(y)), each(&u8::max));
        assert_eq!(bytes(x.equals(y)), each(&|a, b| if a == b { 255 } else { 0 }));
        assert_eq!(x.total(), a.iter().map(|&byte| u32::from(byte)).sum::<u32>());

        let table = self.b.first_chunk().unwrap();
        assert_eq!(bytes(Lanes(x).bits(15).look_up(table).0), each(&|a, _| table[a as usize % 16]));
        let column = *a.first_chunk().unwrap();
        assert_eq!(bytes(Lanes::<R>::columns(column).0), column.repeat(R::WIDTH / 8));

        let by_depth = |operation: &dyn Fn(&[u8], usize) -> u8| -> Vec<u8> {
            a.chunks(8).flat_map(|cards| (0..8).map(move |depth| operation(cards, depth))).collect()
        };
        let above = |cards: &[u8], depth: usize| depth.checked_sub(2).map_or(0, |at| cards[at]);
        assert_eq!(bytes(Lanes(x).above(2).0), by_depth(&above));
        let below = |cards: &[u8], depth: usize| cards.get(depth + 3).copied().unwrap_or(0);
        assert_eq!(bytes(Lanes(x).below(3).0), by_depth(&below));
        let least =
            |cards: &[u8], depth: usize| cards[depth + 1..].iter().fold(255, |a, &b| b.min(a));
        assert_eq!(bytes(Lanes(x).least_below().0), by_depth(&least));
        let sum = |cards: &[u8]| cards.iter().map(|byte| byte % 16).sum();
        let small = Lanes(x).bits(15);
        assert_eq!(bytes(small.sum_above().0), by_depth(&|cards, depth| sum(&cards[..depth])));
        assert_eq!(bytes(small.sum_below().0), by_depth(&|cards, depth| sum(&cards[depth + 1..])));
    }
}

#[test]
fn every_register_does_what_single_bytes_do() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        // Half of the bytes are at the ends of the signed and unsigned ranges.
        let mut byte = |_| match random.bool() {
            true => [0, 1, 127, 128, 129, 255][random.usize(..6)],
            false => random.u8(..),
        };
        let check = &Check { a: std::array::from_fn(&mut byte), b: std::array::from_fn(&mut byte) };
        check.run::<plain::Plain>();
        cpu::on_each_path(|| run(check));
    }
}
