//! The typeface, as pen strokes that suit any size.

/// A character's strokes, separated by spaces. Each is a run of points, and each point is two
/// digits: a column from 0 to 4 and a row from 0 (the top) to 6.
fn outline(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        'A' => "060110304146 0343",
        'B' => "00304142334445360600 0333",
        'C' => "4130100105163645",
        'D' => "00304145360600",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "4010010516464323",
        'H' => "0006 4046 0343",
        'I' => "0020 1016 0626",
        'J' => "204045361605",
        'K' => "0006 40412303 234546",
        'L' => "000646",
        'M' => "0600224046",
        'N' => "0600 0145 4046",
        'O' => "103041453616050110",
        'P' => "06003041423303",
        'Q' => "103041442616050110 2446",
        'R' => "06003041423303 334446",
        'S' => "401001021333444536 3606",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "0004264440",
        'W' => "0006244640",
        'X' => "00014546 40410506",
        'Y' => "0001234140 2326",
        'Z' => "004041050646",
        '0' => "103041453616050110",
        '1' => "112026 1636",
        '2' => "003041423313040646",
        '3' => "003041423344453606 1333",
        '4' => "000444 4046",
        '5' => "400003334445 453606",
        '6' => "3010010516364544 443303",
        '7' => "004042 422426",
        '8' => "103041423313020110 1304051636454433",
        '9' => "1636454130100102 021343",
        '!' => "0004 06",
        '"' => "0001 3031",
        '#' => "1016 3036 0242 0444",
        '$' => "4111021333443505 2026",
        '%' => "0001 4105 4546",
        '&' => "4602011021220405163644",
        '\'' => "101102",
        '(' => "20020426",
        ')' => "00222406",
        '*' => "0145 4105 2125",
        '+' => "0343 2125",
        ',' => "141506",
        '-' => "0333",
        '.' => "06",
        '/' => "40410506",
        ':' => "02 05",
        ';' => "12 141506",
        '<' => "300336",
        '=' => "0232 0434",
        '>' => "003306",
        '?' => "011030414224 26",
        '@' => "4616050110304144242242",
        '[' => "20000626",
        '\\' => "00014546",
        ']' => "00202606",
        '^' => "022042",
        '_' => "0646",
        _ => "",
    }
}

/// A straight stroke between two points of the grid. A dot has both ends alike.
pub type Stroke = [[u8; 2]; 2];

pub fn strokes(character: char) -> Vec<Stroke> {
    let mut strokes = Vec::new();
    for run in outline(character).split_whitespace() {
        let points =
            run.as_bytes().as_chunks().0.iter().map(|point| point.map(|digit| digit - b'0'));
        let points = Vec::from_iter(points);
        strokes.push([points[0]; 2]);
        strokes.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
    }
    strokes
}

/// The last column that a character's strokes reach.
pub fn last_column(character: char) -> u8 {
    match character {
        '0'..='9' => 4,
        _ => strokes(character).iter().flatten().map(|point| point[0]).max().unwrap_or(1),
    }
}
