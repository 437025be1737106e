//! What each kind of node means to us. The grammars name their nodes alike, so one set of rules
//! serves them all, and is worked out once for each.

use std::num::NonZeroU16;
use std::sync::OnceLock;

use super::{Binding, Grammar, Kind, UnitKind};

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    /// Set if the whole node is one token.
    pub(super) token: Option<Kind>,
    pub(super) unit: Option<UnitKind>,
    /// Its text is code that the grammar leaves unread, as a macro's body is.
    pub(super) is_raw: bool,
    /// A string, which is one token unless it has code inside.
    pub(super) is_string: bool,
    pub(super) is_interpolation: bool,
    pub(super) has_operator: bool,
    pub(super) is_hint: bool,
    /// It is a unit only with a body: `struct node *next` defines nothing.
    pub(super) needs_body: bool,
    /// What the name in its field `name` is.
    names: Option<Binding>,
    /// What the name in its field `declarator` is.
    declares: Option<Binding>,
    /// Whether the name in its field `left` is a variable's.
    assigns: bool,
    /// Whether every name directly in it is a variable's.
    lists_variables: bool,
    /// Whether a name that is its last part is a variable's.
    pub(super) ends_in_a_variable: bool,
}

pub(super) struct Roles {
    kinds: Vec<Role>,
    fields: Vec<Field>,
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Declarator,
    Left,
    Variable,
    Key,
    Value,
    Other,
}

impl Roles {
    pub(super) fn of(grammar: Grammar) -> &'static Self {
        static ALL: [OnceLock<Roles>; Grammar::COUNT] = [const { OnceLock::new() }; Grammar::COUNT];
        ALL[grammar as usize].get_or_init(|| {
            let language = grammar.language();
            let kind = |id: u16| {
                let name = language.node_kind_for_id(id).unwrap_or_default();
                if language.node_kind_is_named(id) { role(grammar, name) } else { Role::default() }
            };
            let field = |id: u16| match language.field_name_for_id(id).unwrap_or_default() {
                "name" => Field::Name,
                "declarator" => Field::Declarator,
                "left" => Field::Left,
                "pattern" | "parameter" | "parameters" => Field::Variable,
                "key" | "label" => Field::Key,
                "value" | "right" | "type" | "body" => Field::Value,
                _ => Field::Other,
            };
            Self {
                kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
                fields: (0..=language.field_count() as u16).map(field).collect(),
            }
        })
    }

    /// An error's node has an ID beyond the grammar's own.
    pub(super) fn get(&self, kind: u16) -> Role {
        self.kinds.get(usize::from(kind)).copied().unwrap_or_default()
    }

    /// What a name in this field of `parent` introduces.
    pub(super) fn binding(&self, parent: &Role, field: Option<NonZeroU16>) -> Option<Binding> {
        match field.map_or(Field::Other, |id| self.fields[usize::from(id.get())]) {
            Field::Name => parent.names,
            Field::Declarator => parent.declares,
            Field::Left => parent.assigns.then_some(Binding::Variable),
            Field::Variable => Some(Binding::Variable),
            Field::Key => Some(Binding::Label),
            Field::Value => None,
            Field::Other => parent.lists_variables.then_some(Binding::Variable),
        }
    }
}

fn role(grammar: Grammar, name: &str) -> Role {
    let is = |names: &str| names.split(' ').any(|it| it == name);
    let has = |parts: &str| parts.split(' ').any(|it| name.contains(it));
    let unit = unit(grammar, name);
    let names = if is("keyword_argument") {
        Some(Binding::Label)
    } else if matches!(unit, Some(UnitKind::Function | UnitKind::Type))
        || is(
            "declProc declType type_spec type_item mod_item function_expression alias_declaration \
 namespace_definition",
        )
    {
        Some(Binding::Definition)
    } else {
        has("decl parameter _item _spec enum named_expression for_statement resource instanceof field_pattern")
            .then_some(Binding::Variable)
    };
    Role {
        token: token(name),
        unit,
        is_raw: is("preproc_arg"),
        is_string: is("string template_string"),
        is_interpolation: is("interpolation template_substitution"),
        has_operator: has(
            "binary_ comparison_ boolean_op assignment range_expression update_expression",
        ),
        is_hint: grammar == Grammar::Python && is("type"),
        needs_body: name.ends_with("_specifier"),
        names,
        declares: Some(match name {
            "function_declarator" => Binding::Prototype,
            "type_definition" => Binding::Definition,
            _ => Binding::Variable,
        }),
        assigns: is(
            "for_in_clause for_in_statement lambda_capture_initializer assignment_pattern \
                     object_assignment_pattern",
        ) || (grammar == Grammar::Python && is("assignment for_statement"))
            || (grammar == Grammar::JavaScript && is("assignment_expression")),
        lists_variables: is(
            "parameters formal_parameters lambda_parameters inferred_parameters typed_parameter \
             closure_parameters preproc_params pattern_list tuple_pattern tuple_struct_pattern match_pattern slice_pattern list_pattern \
             list_splat_pattern array_pattern object_pattern as_pattern_target mut_pattern ref_pattern \
             reference_pattern reference_declarator structured_binding_declarator \
             parenthesized_declarator variadic_declarator dictionary_splat_pattern rest_pattern \
             captured_pattern varDef varAssignDef",
        ),
        ends_in_a_variable: is("type_pattern record_pattern_component pair_pattern"),
    }
}

fn token(name: &str) -> Option<Kind> {
    let is = |names: &str| names.split(' ').any(|it| it == name);
    Some(if name.ends_with("comment") || is("pp line_continuation") {
        Kind::Comment
    } else if is("integer float number number_literal int_literal float_literal literalNumber")
        || name.ends_with("integer_literal")
        || name.ends_with("floating_point_literal")
    {
        Kind::Number
    } else if name.ends_with("string_literal")
        || is("char_literal character_literal rune_literal literalString literalChar regex \
               system_lib_string string_start string_content string_fragment string_end")
    {
        Kind::Text
    } else if is("primitive_type integral_type floating_point_type boolean_type void_type auto") {
        Kind::Type
    } else if is("shorthand_property_identifier_pattern moduleName")
        || (name.ends_with("identifier") && !name.contains("scoped") && !name.contains("qualified"))
    {
        Kind::Name
    } else {
        return None;
    })
}

fn unit(grammar: Grammar, name: &str) -> Option<UnitKind> {
    let is = |names: &str| names.split(' ').any(|it| it == name);
    Some(
        if is("preproc_include using_declaration namespace_alias_definition import_declaration \
               package_declaration import_statement import_from_statement future_import_statement \
               use_declaration extern_crate_declaration package_clause declUses")
        {
            UnitKind::Import
        } else if is(
            "function_definition method_declaration constructor_declaration function_item \
                      function_declaration generator_function_declaration method_definition defProc",
        ) {
            UnitKind::Function
        } else if is("class_declaration interface_declaration enum_declaration record_declaration \
                      class_definition class_specifier struct_specifier union_specifier struct_item \
                      enum_item trait_item impl_item macro_definition preproc_def preproc_function_def")
        {
            UnitKind::Type
        } else if is("compound_statement") {
            return None;
        } else if name.ends_with("_statement")
            || is("declaration local_variable_declaration field_declaration let_declaration \
                   lexical_declaration variable_declaration short_var_declaration var_declaration \
                   const_declaration type_definition alias_declaration const_item static_item \
                   for_range_loop preproc_if preproc_call")
            || (grammar == Grammar::Pascal
                && is(
                    "statement assignment if ifElse for foreach while repeat case declVar declConst",
                ))
        {
            UnitKind::Statement
        } else {
            return None;
        },
    )
}
