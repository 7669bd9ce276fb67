<%!
    from nirkit import Block, If

    DEEPEST_INDENT = 24  # so that the text grows in step with the nesting
%>\
<%def name="lines(texts, depth)">\
% for text in texts:
${("   " * min(depth, DEEPEST_INDENT) + text).rstrip()}
% endfor
</%def>\
##
## Control flow opens no C++ scope, since a phi reads values from inside it.
<%def name="nodes(f, body, depth)">\
% for node in body:
<% name = f.names.get(node) %>\
%   if isinstance(node, Block):
${lines(f.block(node), depth)}\
%   elif isinstance(node, If):
${lines([f"nir_if *{name} = nir_push_if(b, {f.condition(node)});", *f.hint(node)], depth)}\
${nodes(f, node.then_body, depth + 1)}\
%     if not node.else_body.is_empty:
${lines([f"nir_push_else(b, {name});"], depth)}\
${nodes(f, node.else_body, depth + 1)}\
%     endif
${lines([f"nir_pop_if(b, {name});"], depth)}\
%   else:
${lines([f"nir_loop *{name} = nir_push_loop(b);", *f.hint(node)], depth)}\
%     if node.continue_body and s.release.is_newest:
${lines([f"nir_loop_add_continue_construct({name});"], depth)}\
%     endif
${nodes(f, node.body, depth + 1)}\
%     if node.continue_body:
${lines([f"nir_push_continue(b, {name});"], depth)}\
${nodes(f, node.continue_body, depth + 1)}\
%     endif
${lines([f"nir_pop_loop(b, {name});"], depth)}\
%   endif
% endfor
</%def>\
##
<%def name="declarations_and_bodies()">\
${lines(s.variables(s.shader.variables), 1)}\
% for function in s.shader.functions:
${lines(s.declare(function), 1)}\
% endfor
% for function in s.shader.defined_functions():
<% f = s.body_of(function) %>
   {
%   if function is not s.entrypoint:
      nir_builder builder = nir_builder_at(nir_after_impl(nir_function_impl_create(${s.names[function]})));
      nir_builder *b = &builder;
%   endif
%   if function.preamble:
      b->impl->preamble = ${s.names[function.preamble]};
      ${s.names[function.preamble]}->is_preamble = true;
%   endif
${lines(s.variables(function.locals), 2)}\
${nodes(f, function.body, 2)}\
${lines(f.phis(), 2)}\
   }
% endfor
</%def>\
##
## The types and helpers that the shader needs are known only once it has been written.
<%
    text = capture(declarations_and_bodies)
    text = capture(lines, [*s.info(), *s.types.lines], 1) + text
    helpers = helpers_for(text)
%>\
// Written by nirkit for the nir_builder.h of Mesa ${s.release.name}.
% if helpers:

#include <cstring>
#include <tuple>
#include <vector>
% endif

#include "${"nir_test.h" if test else "nir_builder.h"}"
% for helper in helpers:

${helper}
% endfor

% if test:
#ifndef NIRKIT_${test.fixture.upper()}
#define NIRKIT_${test.fixture.upper()}
class ${test.fixture} : public nir_test {
protected:
   ${test.fixture}() : nir_test("${test.fixture}") {}
};
#endif

TEST_F(${test.fixture}, ${test.name})
% else:
// Fills the empty shader that nir_builder_init_simple_shader made for b.
static void
${name}(nir_builder *b)
% endif
{
% if " instr = " in text:
   [[maybe_unused]] nir_intrinsic_instr *instr;
% endif
${text}\
% if test:

${lines(test.ending, 1)}\
% endif
}
