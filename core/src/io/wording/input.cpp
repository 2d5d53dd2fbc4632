#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases inputPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"input.syntax", "not valid JSON: unexpected text at line {0}, column {1}",
       "JSON 格式有误：第 {0} 行第 {1} 列出现意外内容"},
      {"input.truncated", "not valid JSON: the text ends too early, after {0} bytes",
       "JSON 格式有误：文本在 {0} 字节处提前结束"},
      {"input.huge-number", "not valid JSON: a number is too large to read",
       "JSON 格式有误：数值过大，无法读取"},
      {"input.too-long", "a case may be at most {0} long", "一个用例最长为 {0}"},
      {"input.too-deep", "JSON may nest at most {0} levels deep", "JSON 嵌套最多 {0} 层"},
      {"input.type", "must be {0}, not {1}", "必须是{0}，而不是 {1}"},
      {"input.range", "must be a whole number from {0} to {1}, not {2}",
       "必须是 {0} 到 {1} 之间的整数，而不是 {2}"},
      {"input.length", "must have {0} entries, not {1}", "必须有 {0} 个元素，而不是 {1} 个"},
      {"input.missing", "is required", "缺少必填项"},
      {"input.unknown-key", "unknown key; did you mean \"{0}\"?", "未知的键；是否想写“{0}”？"},
      {"input.unknown-name", "unknown name \"{0}\"; did you mean \"{1}\"?",
       "未知的名称“{0}”；是否想写“{1}”？"},
      {"input.cache", "must be cold, warm or rotateN with N from 1 to {0}, not \"{1}\"",
       "必须是 cold、warm 或 rotateN（N 为 1 到 {0}），而不是“{1}”"},
      {"input.shape", "\"{0}\" is not a shape; write MxNxK, such as 4096x11008x4096",
       "“{0}”不是形状；请写成 MxNxK，例如 4096x11008x4096"},
      {"input.assignment", "\"{0}\" must have the form NAME=VALUE", "“{0}”必须写成 名称=值 的形式"},
      {"input.no-case", "give a shape such as 4096x11008x4096, a file, or - for standard input",
       "请给出形状（如 4096x11008x4096）、文件，或用 - 表示标准输入"},
      {"input.out-of-memory", "the job needs more memory than there is",
       "内存不足，无法完成该任务"},
      {"file.unreadable", "cannot be read: {0}", "无法读取：{0}"},
      {"file.unwritable", "cannot be written: {0}", "无法写入：{0}"},
      {"file.too-long", "is longer than the limit of {0}", "超过了 {0} 的长度上限"},
      {"type.boolean", "true or false", " true 或 false"},
      {"type.number", "a number", "数字"},
      {"type.text", "a string", "字符串"},
      {"type.array", "an array", "数组"},
      {"type.object", "an object", "对象"},
      {"type.bytes", "a string or a typed array", "字符串或类型化数组"},
      {"type.function", "a function", "函数"},
      {"type.id", "a string or a number", "字符串或数字"},
  });
  return phrases;
}

}  // namespace cubetile
