// Each source has its swizzle's letters, or none to be read whole. nir_swizzle would add a mov.
static inline nir_def *
build_alu(nir_builder *b, nir_op op, unsigned components, unsigned bits,
          std::vector<std::pair<nir_def *, const char *>> srcs)
{
   nir_alu_instr *alu = nir_alu_instr_create(b->shader, op);
   for (unsigned i = 0; i < srcs.size(); i++) {
      auto [def, swizzle] = srcs[i];
      const char *letters = def->num_components > 4 ? "abcdefghijklmnop" : "xyzw";
      alu->src[i].src = nir_src_for_ssa(def);
      for (unsigned c = 0; swizzle[c]; c++)
         alu->src[i].swizzle[c] = strchr(letters, swizzle[c]) - letters;
   }
   nir_def_init(&alu->instr, &alu->def, components, bits);
   nir_builder_instr_insert(b, &alu->instr);
   return &alu->def;
}

static inline nir_def *
build_imm(nir_builder *b, unsigned bits, std::vector<uint64_t> patterns)
{
   std::vector<nir_const_value> values;
   for (uint64_t pattern : patterns)
      values.push_back(nir_const_value_for_raw_uint(pattern, bits));
   return nir_build_imm(b, values.size(), bits, values.data());
}

// nir_undef would put it at the top of the function.
static inline nir_def *
build_undef(nir_builder *b, unsigned components, unsigned bits)
{
   nir_undef_instr *undef = nir_undef_instr_create(b->shader, components, bits);
   nir_builder_instr_insert(b, &undef->instr);
   return &undef->def;
}

// Every index starts as 0.
static inline nir_intrinsic_instr *
build_intrinsic(nir_builder *b, nir_intrinsic_op op, std::vector<nir_def *> srcs,
                unsigned components = 0, unsigned bits = 0)
{
   nir_intrinsic_instr *instr = nir_intrinsic_instr_create(b->shader, op);
   if (nir_intrinsic_infos[op].dest_components == 0)
      instr->num_components = components;
   for (unsigned i = 0; i < srcs.size(); i++) {
      instr->src[i] = nir_src_for_ssa(srcs[i]);
      if (nir_intrinsic_infos[op].src_components[i] == 0)
         instr->num_components = srcs[i]->num_components;
   }
   if (components)
      nir_def_init(&instr->instr, &instr->def, components, bits);
   nir_builder_instr_insert(b, &instr->instr);
   return instr;
}

static inline nir_tex_instr *
build_tex(nir_builder *b, nir_texop op, nir_alu_type type, unsigned components, unsigned bits,
          std::vector<std::pair<nir_tex_src_type, nir_def *>> srcs)
{
   nir_tex_instr *tex = nir_tex_instr_create(b->shader, srcs.size());
   tex->op = op;
   tex->dest_type = type;
   for (unsigned i = 0; i < srcs.size(); i++) {
      tex->src[i] = nir_tex_src_for_ssa(srcs[i].first, srcs[i].second);
      if (srcs[i].first == nir_tex_src_coord)
         tex->coord_components = srcs[i].second->num_components;
   }
   nir_def_init(&tex->instr, &tex->def, components, bits);
   nir_builder_instr_insert(b, &tex->instr);
   return tex;
}

static inline void
build_call(nir_builder *b, nir_function *callee, std::vector<nir_def *> args, nir_def *address = NULL)
{
   if (address)
      nir_build_indirect_call(b, callee, address, args.size(), args.data());
   else
      nir_build_call(b, callee, args.size(), args.data());
}

static inline void
build_cmat_call(nir_builder *b, nir_cmat_call_op op, nir_function *callee, std::vector<nir_def *> args)
{
   nir_cmat_call_instr *call = nir_cmat_call_instr_create(b->shader, op, callee);
   for (unsigned i = 0; i < args.size(); i++)
      call->params[i] = nir_src_for_ssa(args[i]);
   nir_builder_instr_insert(b, &call->instr);
}

// A phi can be read at once. insert_phi places it when the blocks and its sources exist.
static inline nir_phi_instr *
create_phi(nir_builder *b, unsigned components, unsigned bits)
{
   nir_phi_instr *phi = nir_phi_instr_create(b->shader);
   nir_def_init(&phi->instr, &phi->def, components, bits);
   return phi;
}

static inline void
insert_phi(nir_phi_instr *phi, nir_block *block, std::vector<std::pair<nir_block *, nir_def *>> srcs)
{
   for (auto [predecessor, def] : srcs)
      nir_phi_instr_add_src(phi, predecessor, def);
   nir_instr_insert(nir_after_phis(block), &phi->instr);
}

static inline nir_block *
block_after(nir_cf_node *node)
{
   return nir_cf_node_as_block(nir_cf_node_next(node));
}

// Each parameter is its components, its bits and its name.
static inline void
set_parameters(nir_function *function, std::vector<std::tuple<unsigned, unsigned, const char *>> params)
{
   function->num_params = params.size();
   function->params = rzalloc_array(function->shader, nir_parameter, params.size());
   for (unsigned i = 0; i < params.size(); i++) {
      auto [components, bits, name] = params[i];
      function->params[i].num_components = components;
      function->params[i].bit_size = bits;
      function->params[i].is_return = !strcmp(name, "return");
      function->params[i].name = *name && !function->params[i].is_return ? name : NULL;
   }
}

struct struct_member { const glsl_type *type; const char *name; int offset = -1; };
static inline const glsl_type *
struct_type(const char *name, std::vector<struct_member> members)
{
   std::vector<glsl_struct_field> fields;
   for (auto [type, member, offset] : members)
      fields.emplace_back(type, member).offset = offset;
   return glsl_struct_type(fields.data(), fields.size(), name, false);
}

static inline const glsl_type *
cmat_type(glsl_base_type element, mesa_scope scope, unsigned rows, unsigned columns, glsl_cmat_use use)
{
   glsl_cmat_description description = {};
   description.element_type = element;
   description.scope = scope;
   description.rows = rows;
   description.cols = columns;
   description.use = use;
   return glsl_cmat_type(&description);
}

static inline nir_constant *
vector_constant(nir_builder *b, unsigned bits, std::vector<uint64_t> patterns)
{
   nir_constant *constant = rzalloc(b->shader, nir_constant);
   for (unsigned i = 0; i < patterns.size(); i++)
      constant->values[i] = nir_const_value_for_raw_uint(patterns[i], bits);
   return constant;
}

static inline nir_constant *
aggregate_constant(nir_builder *b, std::vector<nir_constant *> elements)
{
   nir_constant *constant = rzalloc(b->shader, nir_constant);
   constant->num_elements = elements.size();
   constant->elements = rzalloc_array(b->shader, nir_constant *, elements.size());
   for (unsigned i = 0; i < elements.size(); i++)
      constant->elements[i] = elements[i];
   return constant;
}

static inline nir_constant *
null_constant(nir_builder *b, const glsl_type *type)
{
   std::vector<nir_constant *> elements;
   const bool is_struct = glsl_type_is_struct_or_ifc(type);
   if (is_struct || glsl_type_is_array(type) || glsl_type_is_matrix(type)) {
      for (unsigned i = 0; i < glsl_get_length(type); i++)
         elements.push_back(null_constant(b, is_struct ? glsl_get_struct_field(type, i) : glsl_get_array_element(type)));
   }
   nir_constant *constant = aggregate_constant(b, elements);
   constant->is_null_constant = true;
   return constant;
}
