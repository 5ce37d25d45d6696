// Uses the parts of each library that the readers use, to show whether a set of archives links.
// It is never run, so the functions' types do not matter.
void archive_read_support_format_7zip(void), archive_read_support_format_ar(void),
    archive_read_support_format_tar(void), archive_read_support_format_zip(void), inflate(void),
    deflate(void), ZSTD_decompressStream(void), ZSTD_compressStream2(void), LZ4F_decompress(void),
    lzma_stream_decoder(void), lzma_easy_encoder(void), BZ2_bzDecompress(void), isal_inflate(void),
    idn2_lookup_u8(void), utf8proc_map(void);

int main(void) {
  archive_read_support_format_7zip();
  archive_read_support_format_ar();
  archive_read_support_format_tar();
  archive_read_support_format_zip();
  inflate();
  deflate();
  ZSTD_decompressStream();
  ZSTD_compressStream2();
  LZ4F_decompress();
  lzma_stream_decoder();
  lzma_easy_encoder();
  BZ2_bzDecompress();
  isal_inflate();
  idn2_lookup_u8();
  utf8proc_map();
  return 0;
}
