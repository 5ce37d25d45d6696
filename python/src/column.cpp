// Columns of Python objects.
#include "column.hpp"

namespace manymatch::python {

void TextColumn::join_chunks() {
  if (chunks.size() == 1) return;
  std::vector<std::string_view> rows;
  rows.reserve(forms.size());
  for (const Records& chunk : chunks) {
    for (size_t row = 0; row < chunk.size(); ++row) rows.push_back(chunk[row]);
  }
  chunks = {Records(views.emplace_back(std::move(rows)))};
}

TextColumn read_column(nb::handle object) {
  if (is_one_string(object)) throw nb::type_error("a batch is a list of texts, not one text");
  if (offers_arrow(object)) return read_arrow(object);

  // A tuple, because another thread may change a list during the scan.
  const nb::object tuple = checked(PySequence_Tuple(object.ptr()));
  const Py_ssize_t size = PyTuple_Size(tuple.ptr());
  TextColumn column;
  column.owners.push_back(tuple);
  column.forms.resize(size, Form::null);
  std::vector<std::string_view> rows(size, "");
  for (Py_ssize_t row = 0; row < size; ++row) {
    HeldBytes bytes = bytes_or_null(PyTuple_GetItem(tuple.ptr(), row), {"row", row});
    rows[row] = bytes.view;
    column.forms[row] = bytes.form;
    if (bytes.owner) column.owners.push_back(std::move(bytes.owner));
  }
  column.add_chunk(std::move(rows));
  return column;
}

}  // namespace manymatch::python
