// A stand-in for Mesa's nir_builder.h. It has the names and types that the c-builder backend uses, records what is
// built, and prints that as NIR. It shares no code with Mesa. stand_in.py writes names.h and functions.h.
#pragma once
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

using std::string;
static string num(long long n) { return std::to_string(n); }
static string show(long long n) { return num(n); }
static string words(unsigned bits, std::vector<const char *> all, string separator) {
   string text;
   for (unsigned i = 0; i < all.size(); i++)
      if (bits >> i & 1) text += (text.empty() ? "" : separator) + all[i];
   return text;
}
static string when(bool condition, string text) { return condition ? text : ""; }
template <typename F> static string list(unsigned count, F item, string separator = ", ") {
   string text;
   for (unsigned i = 0; i < count; i++) text += when(i, separator) + item(i);
   return text;
}
#include "names.h"
#define rzalloc(context, type) (new type())
#define rzalloc_array(context, type, count) (new type[count]())

// Types

struct glsl_type;
struct glsl_struct_field {
   glsl_struct_field(const glsl_type *type, const char *name) : type(type), name(name) {}
   const glsl_type *type;
   const char *name;
   int offset;
};
struct glsl_cmat_description { unsigned element_type, scope, rows, cols, use; };
struct glsl_type {
   string name;
   glsl_base_type base;
   unsigned rows, length;
   const glsl_type *element;
   bool is_array, is_matrix;
   std::vector<glsl_struct_field> fields;
   glsl_cmat_description cmat_desc;
};
typedef const glsl_type *Type;
static glsl_type *named(string name) { return new glsl_type{name}; }
static unsigned bits_of(Type t) {
   string name = show(t->base);
   size_t digits = name.find_first_of("1368");
   return name == "bool" ? 1 : name == "double" ? 64 : name[0] == 'e' ? 8 : digits == string::npos ? 32 : stoi(name.substr(digits));
}
static string prefix(glsl_base_type base) {
   string name = show(base), size = num(bits_of(new glsl_type{"", base}));
   if (base == GLSL_TYPE_BFLOAT16) return "bf16";
   if (name[0] == 'e') return name.substr(0, name.size() - 2);
   return base == GLSL_TYPE_FLOAT ? "" : name[0] + when(name.back() == 't' && name.size() > 4, size);
}
static Type glsl_scalar_type(glsl_base_type base) { return new glsl_type{show(base), base, 1}; }
static Type glsl_vector_type(glsl_base_type base, unsigned n) {
   return new glsl_type{prefix(base) + "vec" + num(n), base, n, n, glsl_scalar_type(base)};
}
static Type glsl_matrix_type(glsl_base_type base, unsigned rows, unsigned columns) {
   string name = prefix(base) + "mat" + num(columns) + when(rows != columns, "x" + num(rows));
   return new glsl_type{name, base, 0, columns, glsl_vector_type(base, rows), false, true};
}
static Type glsl_simple_explicit_type(unsigned base, unsigned rows, unsigned columns, unsigned stride, bool row_major,
                                      unsigned alignment) {
   glsl_base_type b = (glsl_base_type)base;
   glsl_type *t = new glsl_type(*(columns > 1 ? glsl_matrix_type(b, rows, columns) : glsl_vector_type(b, rows)));
   t->name += "x" + num(stride) + "a" + num(alignment) + "B" + when(row_major, "RM");
   if (row_major) t->element = glsl_simple_explicit_type(base, rows, 1, stride, false, 0);
   return t;
}
static Type glsl_array_type(Type element, unsigned length, unsigned) {
   string name = element->name;
   name.insert(std::min(name.find('['), name.size()), "[" + when(length, num(length)) + "]");
   return new glsl_type{name, {}, 0, length, element, true};
}
static Type glsl_struct_type(const glsl_struct_field *fields, unsigned count, const char *name, bool) {
   return new glsl_type{name, {}, 0, count, nullptr, false, false, {fields, fields + count}};
}
static Type opaque(string kind, glsl_sampler_dim dim, bool array, glsl_base_type result, string end = "") {
   string d = dim == GLSL_SAMPLER_DIM_MS ? "2DMS" : dim == GLSL_SAMPLER_DIM_BUF ? "Buffer"
            : dim == GLSL_SAMPLER_DIM_RECT ? "2DRect" : dim == GLSL_SAMPLER_DIM_EXTERNAL ? "ExternalOES" : show(dim);
   if (dim & (GLSL_SAMPLER_DIM_SUBPASS | GLSL_SAMPLER_DIM_SUBPASS_MS))
      return named(prefix(result) + (kind == "image" ? "s" : "textureS") + "ubpassInput" + when(dim != GLSL_SAMPLER_DIM_SUBPASS, "MS"));
   return named(prefix(result) + kind + d + when(array, "Array") + end);
}
static Type glsl_sampler_type(glsl_sampler_dim dim, bool shadow, bool array, glsl_base_type result) {
   return opaque("sampler", dim, array, result, when(shadow, "Shadow"));
}
static Type glsl_texture_type(glsl_sampler_dim d, bool array, glsl_base_type r) { return opaque("texture", d, array, r); }
static Type glsl_image_type(glsl_sampler_dim d, bool array, glsl_base_type r) { return opaque("image", d, array, r); }
static Type glsl_bare_sampler_type() { return named("sampler"); }
static Type glsl_bare_shadow_sampler_type() { return named("samplerShadow"); }
static Type glsl_void_type() { return named("void"); }
static Type glsl_atomic_uint_type() { return named("atomic_uint"); }
static string show(glsl_cmat_description d) {
   return "coopmat<" + show((glsl_base_type)d.element_type) + ", SCOPE_" + show((mesa_scope)d.scope) + ", " +
          num(d.rows) + ", " + num(d.cols) + ", " + show((glsl_cmat_use)d.use) + ">";
}
static Type glsl_cmat_type(const glsl_cmat_description *description) {
   glsl_type *t = named(show(*description));
   t->cmat_desc = *description;
   return t;
}
static bool glsl_type_is_struct_or_ifc(Type t) { return !t->fields.empty(); }
static bool glsl_type_is_array(Type t) { return t->is_array; }
static bool glsl_type_is_matrix(Type t) { return t->is_matrix; }
static unsigned glsl_get_length(Type t) { return t->length; }
static Type glsl_get_struct_field(Type t, unsigned i) { return t->fields.at(i).type; }
static Type glsl_get_array_element(Type t) { assert(t->element); return t->element; }

// The IR

static unsigned next_id;
struct nir_instr { std::function<string()> text; bool is_phi; };
struct nir_def { unsigned id, num_components, bit_size; nir_instr *instr; };
struct nir_src { nir_def *ssa; };
static nir_src nir_src_for_ssa(nir_def *def) { return {def}; }
static string show(nir_src src) { return "%" + num(src.ssa->id); }
static void nir_def_init(nir_instr *instr, nir_def *def, unsigned components, unsigned bits) {
   *def = {next_id++, components, bits, instr};
}
static string result(nir_def &d) {
   return when(d.instr, num(d.bit_size) + when(d.num_components > 1, "x" + num(d.num_components)) + " " + show(nir_src{&d}) + " = ");
}

struct nir_cf_node { nir_cf_node *next; std::function<string()> text; };
struct nir_block { nir_cf_node cf_node; unsigned id; std::vector<nir_instr *> instrs; };
static nir_block *new_block() {
   nir_block *k = new nir_block{{}, next_id++};
   k->cf_node.text = [k] {
      return "block b" + num(k->id) + ":\n" + list(k->instrs.size(), [k](int i) { return k->instrs[i]->text() + "\n"; }, "");
   };
   return k;
}
static string body(nir_block *first) {
   string text;
   for (nir_cf_node *node = &first->cf_node; node; node = node->next) text += node->text();
   return text;
}
static nir_cf_node *nir_cf_node_next(nir_cf_node *node) { return node->next; }
static nir_block *nir_cf_node_as_block(nir_cf_node *node) { return (nir_block *)node; }
struct nir_if { nir_cf_node cf_node; nir_selection_control control; nir_block *arms[2]; };
struct nir_loop { nir_cf_node cf_node; nir_loop_control control; nir_block *bodies[2]; };

struct nir_const_value { uint64_t bits; };
static nir_const_value nir_const_value_for_raw_uint(uint64_t x, unsigned bits) { return {bits < 64 ? x % (1ull << bits) : x}; }
struct nir_constant { nir_const_value values[16]; bool is_null_constant; unsigned num_elements; nir_constant **elements; };
static string show(nir_constant *c, Type t) {
   if (c->num_elements)
      return list(c->num_elements, [=](int i) {
         string part = show(c->elements[i], t->element ? t->element : t->fields[i].type);
         return t->is_matrix ? part : "{ " + part + " }";
      });
   return list(t->rows, [=](int i) { return num(c->values[i].bits); });
}
struct nir_variable {
   Type type;
   string name;
   struct {
      unsigned mode, interpolation, access, precision, location_frac, driver_location, binding, descriptor_set;
      int location;
      bool centroid, sample, patch, invariant, per_primitive, per_vertex, per_view, ray_query, bindless, compact;
      struct { pipe_format format; } image;
   } data;
   nir_constant *constant_initializer;
   nir_variable *pointer_initializer;
};
static string show(nir_variable *v) {
   auto &d = v->data;
   nir_constant *c = v->constant_initializer;
   bool temporary = d.mode & (nir_var_shader_temp | nir_var_function_temp);
#define FLAG(name) when(d.name, #name " ")
   return "decl_var " + FLAG(bindless) + FLAG(centroid) + FLAG(sample) + FLAG(patch) + FLAG(invariant) + FLAG(per_view) +
          FLAG(per_primitive) + FLAG(per_vertex) + FLAG(ray_query) + when(!temporary, show((nir_variable_mode)d.mode)) + " " +
          show((glsl_interp_mode)d.interpolation) + " " + (d.access ? show((gl_access_qualifier)d.access, " ") : "none") + " " +
          when(d.image.format, show(d.image.format) + " ") + when(d.precision, show((precision)d.precision) + " ") +
          v->type->name + " " + v->name + " (" + show((slot)d.location) + "." + "xyzw"[d.location_frac] + ", " +
          num(d.driver_location) + ", " + num(d.binding) + ")" + when(d.compact, " compact") +
          (!c ? "" : c->is_null_constant ? " = null" : " = { " + show(c, v->type) + " }") +
          (v->pointer_initializer ? " = &" + v->pointer_initializer->name : "") + "\n";
}

struct nir_function;
struct nir_shader {
   struct {
      mesa_shader_stage stage;
      const char *name;
      const char *label;
      bool internal;
      unsigned workgroup_size[3], shared_size, num_textures, num_ubos, num_ssbos, num_images;
   } info;
   std::vector<nir_variable *> variables;
   std::vector<nir_function *> functions;
};
struct nir_function_impl { nir_function *function, *preamble; nir_block *start; std::vector<nir_variable *> locals; };
struct nir_parameter { unsigned num_components, bit_size; bool is_return; const char *name; };
struct nir_function {
   nir_shader *shader;
   const char *name;
   unsigned num_params, workgroup_size[3];
   nir_parameter *params;
   nir_function_impl *impl;
   bool is_entrypoint, is_exported, is_preamble, should_inline, dont_inline;
};
static nir_function *nir_function_create(nir_shader *s, const char *name) {
   return s->functions.emplace_back(new nir_function{s, name});
}
static nir_function_impl *nir_function_impl_create(nir_function *f) { return f->impl = new nir_function_impl{f, nullptr, new_block()}; }
static nir_variable *new_variable(unsigned mode, Type type, const char *name) {
   return new nir_variable{type, string(name ? name : "") + "#" + num(next_id++), {mode}};
}
static nir_variable *nir_variable_create(nir_shader *s, nir_variable_mode mode, Type type, const char *name) {
   return s->variables.emplace_back(new_variable(mode, type, name));
}
static nir_variable *nir_local_variable_create(nir_function_impl *impl, Type type, const char *name) {
   return impl->locals.emplace_back(new_variable(nir_var_function_temp, type, name));
}
static string show(nir_shader *s) {
   string text = "shader: " + show(s->info.stage) + "\n";
   for (nir_variable *v : s->variables) text += show(v);
   for (nir_function *f : s->functions) {
      text += string("decl_function ") + f->name + " (" + list(f->num_params, [f](int i) {
         nir_parameter p = f->params[i];
         return num(p.bit_size) + "x" + num(p.num_components) + (p.name ? string(" ") + p.name : when(p.is_return, " return"));
      }) + ")" + when(f->dont_inline, " (noinline)") + when(f->should_inline, " (inline)") +
      when(f->is_exported, " (exported)") + when(f->is_entrypoint, " (entrypoint)") + "\n";
      if (!f->impl) continue;
      text += string("impl ") + f->name + " {\n" + (f->impl->preamble ? string("preamble ") + f->impl->preamble->name + "\n" : "");
      for (nir_variable *v : f->impl->locals) text += show(v);
      text += body(f->impl->start) + "}\n";
   }
   return text;
}

// The builder and control flow

struct nir_cursor { nir_block *block; nir_function_impl *impl; };
struct nir_builder { nir_cursor cursor; nir_shader *shader; nir_function_impl *impl; };
static nir_cursor nir_after_impl(nir_function_impl *impl) { return {impl->start, impl}; }
static nir_cursor nir_after_phis(nir_block *block) { return {block}; }
static nir_builder nir_builder_at(nir_cursor c) { return {c, c.impl->function->shader, c.impl}; }
static void nir_builder_instr_insert(nir_builder *b, nir_instr *instr) { b->cursor.block->instrs.push_back(instr); }
static void nir_instr_insert(nir_cursor after_phis, nir_instr *instr) {
   auto place = after_phis.block->instrs.begin();
   while (place != after_phis.block->instrs.end() && (*place)->is_phi) place++;
   after_phis.block->instrs.insert(place, instr);
}
static void enter(nir_builder *b, nir_cf_node *node, nir_block *first) {
   b->cursor.block->cf_node.next = node;
   node->next = &new_block()->cf_node;
   b->cursor.block = first;
}
static nir_if *nir_push_if(nir_builder *b, nir_def *condition) {
   nir_if *n = new nir_if{{}, {}, {new_block(), new_block()}};
   n->cf_node.text = [=] {
      return "if " + show(nir_src{condition}) + when(n->control, "  // " + show(n->control)) + " {\n" + body(n->arms[0]) +
             "} else {\n" + body(n->arms[1]) + "}\n";
   };
   enter(b, &n->cf_node, n->arms[0]);
   return n;
}
static nir_loop *nir_push_loop(nir_builder *b) {
   nir_loop *n = new nir_loop{{}, {}, {new_block()}};
   n->cf_node.text = [=] {
      return "loop" + when(n->control, "  // " + show(n->control)) + " {\n" + body(n->bodies[0]) +
             (n->bodies[1] ? "} continue {\n" + body(n->bodies[1]) : "") + "}\n";
   };
   enter(b, &n->cf_node, n->bodies[0]);
   return n;
}
static void nir_loop_add_continue_construct(nir_loop *n) { n->bodies[1] = new_block(); }
static void nir_push_else(nir_builder *b, nir_if *n) { b->cursor.block = n->arms[1]; }
static void nir_push_continue(nir_builder *b, nir_loop *n) { assert(n->bodies[1]); b->cursor.block = n->bodies[1]; }
static void nir_pop_if(nir_builder *b, nir_if *n) { b->cursor.block = nir_cf_node_as_block(n->cf_node.next); }
static void nir_pop_loop(nir_builder *b, nir_loop *n) { b->cursor.block = nir_cf_node_as_block(n->cf_node.next); }
static nir_block *nir_start_block(nir_function_impl *impl) { return impl->start; }
static nir_block *nir_if_first_then_block(nir_if *n) { return n->arms[0]; }
static nir_block *nir_if_first_else_block(nir_if *n) { return n->arms[1]; }
static nir_block *nir_loop_first_block(nir_loop *n) { return n->bodies[0]; }
static nir_block *nir_loop_first_continue_block(nir_loop *n) { return n->bodies[1]; }
static void nir_jump(nir_builder *b, nir_jump_type type) { nir_builder_instr_insert(b, new nir_instr{[=] { return show(type); }}); }

#include "instructions.h"
#include "functions.h"

static void record(void (*build)(nir_builder *)) {
   nir_function *main = nir_function_create(new nir_shader(), "main");
   main->is_entrypoint = true;
   nir_builder b = nir_builder_at(nir_after_impl(nir_function_impl_create(main)));
   build(&b);
   fputs(show(b.shader).c_str(), stdout);
}
