#include "transforms/normalized_text.hpp"

#include "support/utf8.hpp"

namespace manymatch {
namespace {

// A shorter run, such as ", " in Russian, is not worth a step of the kernel.
bool opens_ascii_run(const uint8_t* at) { return (load<uint32_t>(at) & 0x80808080) == 0; }

// Nothing below U+0300 joins a cluster, nor does Greek, most of Cyrillic or most of Chinese.
bool may_join_cluster(uint8_t lead) {
  static constexpr auto joining_leads = [] {
    std::array<bool, 256> joins{};
    for (size_t byte = 0xCC; byte < joins.size(); ++byte) {
      joins[byte] = (byte < 0xCE || byte > 0xD1) && (byte < 0xE4 || byte > 0xE9);
    }
    return joins;
  }();
  return joining_leads[lead];
}

}  // namespace

void NormalizedText::start(const Normalizer& normalizer, const View& view, Target target) {
  normalizer_ = &normalizer;
  view_ = view;
  target_ = target;
  taken_ = size_ = covered_ = 0;
  forms_.serve(normalizer);
  map_.start(view.size);
  room_for(1);
}

uint8_t* NormalizedText::room_for(size_t more) {
  if (size_ + more > covered_) [[unlikely]] {
    const size_t covered = size_ + more + size_ / 8 + 64;
    room_.at_least(covered + 2 * View::margin, covered_ == 0 ? 0 : View::margin + size_);
    map_.cover_normal(covered);
    covered_ = covered;
  }
  return room_.data() + View::margin + size_;
}

void NormalizedText::fill(const Normalizer& normalizer, const Source& source, const View& view,
                          Range owned, uint32_t longest_key, Target target) {
  start(normalizer, view, target);
  RecordCursor records(source);
  const auto end_of_record_at = [&](uint64_t offset) -> uint32_t {
    return std::min(records.seek(offset).end, view.end()) - view.origin;
  };
  // The character before tells whether the first one that is owned opens a cluster.
  const uint64_t earlier =
      owned.begin - std::min<uint64_t>(owned.begin - view.origin, max_character_bytes);
  taken_ = std::max(records.seek(owned.begin).begin, earlier) - view.origin;
  uint32_t end = end_of_record_at(owned.begin);
  skip(owned.begin - view.origin, end);

  for (const uint32_t owned_end = owned.end - view.origin; taken_ < owned_end;) {
    end = end_of_record_at(view.origin + taken_);
    append(std::min(owned_end, end), end);
  }
  owned_size_ = size_;
  const uint32_t enough = size_ == 0 ? 0 : size_ + longest_key;
  while (size_ < enough && taken_ < end) {
    append(std::min(taken_ + (enough - size_) + AsciiRun::overrun, end), end);
  }
  map_.finish(taken_, size_);
}

std::string_view NormalizedText::of_pattern(const Normalizer& normalizer, std::string_view pattern,
                                            Target target) {
  start(normalizer, {bytes_of(pattern), static_cast<uint32_t>(pattern.size()), 0}, target);
  append(view_.size, view_.size);
  return {reinterpret_cast<const char*>(text()), size_};
}

void NormalizedText::skip(uint32_t stop, uint32_t end) {
  while (taken_ < stop) {
    taken_ = end_of_cluster(forms_.character(view_.text + taken_, view_.text + end), end);
  }
}

void NormalizedText::append(uint32_t stop, uint32_t end) {
  const bool has_kernel = target_ != Target::scalar && view_.size > AsciiRun::overrun;
  const uint32_t kernel_stop = has_kernel ? std::min(stop, view_.size - AsciiRun::overrun) : 0;
  while (taken_ < stop) {
    if (taken_ < kernel_stop && opens_ascii_run(view_.text + taken_)) {
      append_ascii(kernel_stop);
      // In Latin text it has stopped just before one accent or dash, and can go on after that.
      for (int left = 2; left > 0 && taken_ < stop; --left) append_cluster(end);
      continue;
    }
    if (!append_lone_characters(stop, end)) append_cluster(end);
  }
}

void NormalizedText::append_ascii(uint32_t stop) {
  uint8_t* const out = room_for(stop - taken_);
  AsciiRun run{view_.text, taken_, stop, out, normalizer_->steps.spaces && ends_with_space()};
  normalize_ascii(*normalizer_, run, map_, target_);
  taken_ = run.at;
  size_ += run.out - out;
}

// Most text outside ASCII is characters that nothing joins. The bits of a word's worth of them are
// gathered in registers.
bool NormalizedText::append_lone_characters(uint32_t stop, uint32_t end) {
  constexpr uint32_t word_bits = 64;
  constexpr uint32_t longest_form = sizeof FormCache::Entry::form;
  const uint8_t* const text = view_.text + taken_;
  const uint8_t* const record_end = view_.text + end;
  const uint32_t most = std::min<uint32_t>(stop - taken_, word_bits - max_character_bytes);
  const bool joins_spaces = normalizer_->steps.spaces;
  uint8_t* const out = room_for(word_bits);
  bool follows_space = joins_spaces && ends_with_space();
  PieceMap::Word word;
  uint32_t taken = 0;
  uint32_t made = 0;
  while (taken < most && made < word_bits - longest_form) {
    const FormCache::Entry& known = forms_.character(text + taken, record_end);
    // The next look-up need not wait for this one.
    const uint32_t next = taken + FormCache::announced_size(text[taken]);
    if (!known.is_plain || (text + next < record_end && may_join_cluster(text[next]))) break;
    const bool is_space = joins_spaces && known.form[0] == ' ';
    if (const uint32_t size = known.form_size; size > 0 && !(is_space && follows_space)) {
      std::memcpy(out + made, known.form.data(), longest_form);
      word.add_piece(taken, known.size, made, size);
      made += size;
      follows_space = is_space;
    }
    taken = next;
  }
  map_.add_word(taken_, size_, word);
  taken_ += taken;
  size_ += made;
  return taken > 0;
}

uint32_t NormalizedText::end_of_cluster(const FormCache::Entry& first, uint32_t end) {
  uint32_t at = taken_ + first.size;
  for (uint8_t takes = first.affinity.takes; at < end && may_join_cluster(view_.text[at]);) {
    const FormCache::Entry& next = forms_.character(view_.text + at, view_.text + end);
    if ((next.affinity.is & takes) == 0) break;
    takes = next.affinity.takes;
    at += next.size;
  }
  return at;
}

void NormalizedText::append_cluster(uint32_t end) {
  const uint8_t* const at = view_.text + taken_;
  FormCache::Entry known = forms_.character(at, view_.text + end);
  const uint32_t size = end_of_cluster(known, end) - taken_;
  const bool is_short = size <= FormCache::longest_cluster;
  if (is_short && size > known.size) known = forms_.cluster(at, size, view_.text + end);
  append_form(is_short && known.form_size != FormCache::Entry::too_long
                  ? std::string_view(known.form.data(), known.form_size)
                  : forms_.form_of({reinterpret_cast<const char*>(at), size}),
              size);
  taken_ += size;
}

void NormalizedText::append_form(std::string_view form, uint32_t cluster_size) {
  uint8_t* out = room_for(form.size());
  // Whether a space is kept depends on text that may lie far back, so no match starts with it.
  if (normalizer_->steps.spaces && form.starts_with(' ')) {
    form.remove_prefix(1);
    if (!ends_with_space()) {
      *out++ = ' ';
      map_.add_filler(size_++);
    }
  }
  if (form.empty()) return;
  for (const char byte : form) *out++ = byte;
  map_.add_piece(taken_, cluster_size, size_, form.size());
  size_ += form.size();
}

}  // namespace manymatch
