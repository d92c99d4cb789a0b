//! The serde form. Users have stored it, so the texts and bytes here must never change.

use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

use crate::{Heights, HeightsIn, Polygons, Progression};

fn assert_stored<A>(array: &A, json: &str, bytes: &[u8])
where
    A: Serialize + for<'de> Deserialize<'de> + PartialEq + std::fmt::Debug,
{
    assert_eq!(serde_json::to_string(array).unwrap(), json);
    assert_eq!(&serde_json::from_str::<A>(json).unwrap(), array);
    assert_eq!(postcard::to_slice(array, &mut [0; 64]).unwrap(), bytes);
    assert_eq!(&postcard::from_bytes::<A>(bytes).unwrap(), array);
}

#[test]
fn integers_are_a_plain_sequence_whatever_the_capacity_and_history() {
    let mut progression = Progression::<i32, 3>::try_from(&[0, -5, 292][..]).unwrap();
    progression.add(.., 0, 4).unwrap();
    let mut heights = Heights::<i64, 700>::try_from(&[0, 9, 310, i64::MAX][..]).unwrap();
    heights.add(1.., -10).unwrap();
    heights.pop();
    assert_stored(&progression, "[0,-1,300]", &[3, 0, 1, 0xd8, 4]);
    assert_stored(&heights, "[0,-1,300]", &[3, 0, 1, 0xd8, 4]);
}

#[test]
fn polygons_keep_their_turns_and_mirrors() {
    let mut polygons = Polygons::<9>::try_from(&[2, 5, 8][..]).unwrap();
    polygons.turn(.., 42).and_then(|()| polygons.mirror(..)).unwrap();
    let json = concat!(
        r#"[{"sides":2,"first_place":1,"mirrored":false},"#,
        r#"{"sides":5,"first_place":3,"mirrored":true},"#,
        r#"{"sides":8,"first_place":7,"mirrored":true}]"#,
    );
    assert_stored(&polygons, json, &[3, 2, 1, 0, 5, 3, 1, 8, 7, 1]);
}

#[test]
fn bad_or_oversized_data_is_an_error() {
    for json in [
        r#"[{"sides":0,"first_place":0,"mirrored":false}]"#,
        r#"[{"sides":5,"first_place":5,"mirrored":false}]"#,
        r#"[{"sides":5,"first_place":0}]"#,
        "[5]",
    ] {
        assert!(serde_json::from_str::<Polygons<2>>(json).is_err(), "{json}");
    }
    assert!(serde_json::from_str::<Progression<i32, 2>>("[2147483648]").is_err());
    assert!(postcard::from_bytes::<Heights<i32, 2>>(&[0xff, 0xff, 0xff, 0x7f, 0]).is_err());

    let mut heights = HeightsIn::<i32, _>::with_buffer(vec![0; 999], 2).unwrap();
    let mut load = |json| {
        let outcome = (&mut heights).deserialize(&mut serde_json::Deserializer::from_str(json));
        (outcome.map_err(|error| error.to_string()), heights.len())
    };
    assert_eq!(load("[1,2]"), (Ok(()), 2));
    let (outcome, len) = load("[1,2,3]");
    assert!(len == 0 && outcome.unwrap_err().contains("at most 2 elements"));
}
