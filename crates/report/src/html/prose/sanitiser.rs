//! The HTML that a statement may have. An imported one was written by a stranger.

use std::sync::LazyLock;

use ammonia::Builder;

/// Beside those that ammonia allows.
const ELEMENTS: &str = "address big font section tfoot \
    annotation math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot \
    mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics";
/// None of these holds an address.
const ATTRIBUTES: &str = "align border class color colspan dir face height hidden id name open \
    rowspan size style type valign width \
    accent accentunder columnalign depth display displaystyle fence form largeop linethickness \
    lspace mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy symmetric voffset";
/// None of these loads anything, or lifts an element out of the statement.
const STYLES: &str = "background-color border border-collapse border-color color display float \
    font-family font-size font-style font-weight height list-style-type margin-left max-width \
    padding text-align text-decoration text-indent vertical-align visibility white-space width";

static SANITISER: LazyLock<Builder<'static>> = LazyLock::new(|| {
    let mut builder = Builder::default();
    builder
        .add_tags(ELEMENTS.split(' '))
        .add_generic_attributes(ATTRIBUTES.split(' '))
        .filter_style_properties(STYLES.split(' ').collect())
        .url_schemes(["data", "ftp", "http", "https", "mailto"].into())
        .attribute_filter(|element, attribute, value| {
            let is_data = || ammonia::Url::parse(value).is_ok_and(|url| url.scheme() == "data");
            (element == "img" || attribute != "href" || !is_data()).then_some(value.into())
        });
    builder
});

pub(super) fn clean(html: &str) -> String {
    SANITISER.clean(html).to_string()
}

pub(super) fn keeps(element: &str) -> bool {
    static KEPT: LazyLock<std::collections::HashSet<&str>> =
        LazyLock::new(|| SANITISER.clone_tags());
    KEPT.contains(element)
}
