//! A sentence as markup.

/// More characters than any generated name has.
const LONG_NAME: usize = 16;

/// Escapes all of it, and marks each isolated name in it as not to be translated.
pub fn sentence_html(text: &str) -> String {
    let escaped = |text| html_escape::encode_text(text);
    let mut pieces = text.split('\u{2068}');
    let mut html = escaped(pieces.next().unwrap_or_default()).into_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('\u{2069}').unwrap_or((piece, ""));
        let class = if name.chars().count() > LONG_NAME {
            r#" class="long""#
        } else {
            ""
        };
        html += &format!(
            r#"<bdi translate="no"{class}>{}</bdi>{}"#,
            escaped(name),
            escaped(rest)
        );
    }
    html
}

#[cfg(test)]
mod tests {
    use super::sentence_html;

    #[test]
    fn whatever_people_type_stays_text() {
        assert_eq!(
            sentence_html("<i> \u{2068}</bdi>&lt;\u{2069} <b> \u{2068}<img src=x onerror=f()>"),
            concat!(
                r#"&lt;i&gt; <bdi translate="no">&lt;/bdi&gt;&amp;lt;</bdi> &lt;b&gt; "#,
                r#"<bdi translate="no" class="long">&lt;img src=x onerror=f()&gt;</bdi>"#
            )
        );
    }
}
