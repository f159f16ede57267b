//! Just enough HTML to edit our own page, before or after Trunk has minified it.
//!
//! The minifier reorders attributes and drops their quotes, so nothing here relies on either.

/// The text inside each `<script>` or `<style>` element, as `name` says, that has any.
pub fn inline_blocks<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    let (open, close) = (format!("<{name}"), format!("</{name}"));
    let mut blocks = Vec::new();
    let mut rest = html;
    while let Some((_, attributes)) = rest.split_once(&open)
        && let Some((_, content)) = attributes.split_once('>')
        && let Some((block, after)) = content.split_once(&close)
    {
        blocks.extend((!block.is_empty()).then_some(block));
        rest = after;
    }
    blocks
}

/// A `<meta>` tag, known by an attribute such as `name="description"` or `property="og:image"`.
#[derive(Clone, Copy)]
pub struct Meta(pub &'static str, pub &'static str);

impl Meta {
    /// The tag's `content` as written, if the page has the tag.
    pub fn content(self, html: &str) -> Option<&str> {
        Some(attribute(self.find(html)?, "content").unwrap_or_default())
    }

    /// The page with this tag's `content` replaced.
    pub fn fill(self, html: &str, content: &str) -> String {
        let Some(tag) = self.find(html) else {
            return html.to_owned();
        };
        let Self(key, value) = self;
        let content = html_escape::encode_double_quoted_attribute(content);
        html.replacen(
            tag,
            &format!(r#"<meta {key}="{value}" content="{content}">"#),
            1,
        )
    }

    fn find(self, html: &str) -> Option<&str> {
        let Self(key, value) = self;
        html.match_indices("<meta")
            .filter_map(|(start, _)| html[start..].split_inclusive('>').next())
            .find(|tag| attribute(tag, key) == Some(value))
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = tag.split_once(&format!("{name}="))?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split([' ', '\n', '>']).next(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STUN: Meta = Meta("name", "stun");

    #[test]
    fn a_tag_is_filled_however_it_is_quoted() {
        for tag in [
            r#"<meta name="stun" content="">"#,
            r#"<meta name='stun' content='' />"#,
            r#"<meta content=""name=stun>"#,
            "<meta content name=stun>",
            "<meta name=stun>",
        ] {
            let filled = STUN.fill(&format!("<meta name=stunt>{tag}<p>"), "a b");
            assert_eq!(
                filled,
                r#"<meta name=stunt><meta name="stun" content="a b"><p>"#
            );
        }
    }

    #[test]
    fn content_cannot_break_out_of_its_tag() {
        let filled = STUN.fill("<meta name=stun>", "\"><b>&");
        assert_eq!(STUN.content(&filled), Some("&quot;&gt;&lt;b&gt;&amp;"));
    }

    #[test]
    fn only_inline_scripts_are_found() {
        let html = "<script>a>b</script><script src=x></script><script type=module>c</script>";
        assert_eq!(inline_blocks(html, "script"), ["a>b", "c"]);
    }
}
