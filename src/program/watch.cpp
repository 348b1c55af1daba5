#include "watch.h"

#include <elf.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>

#include "../util/process.h"

namespace mc {
namespace {

using Word64 = std::uint64_t;
using BeforeUse = std::function<void(Use, const std::string&)>;

// Which of a system call's arguments are a path, and the folder that it starts from.
constexpr int kNone = -1;
struct PathCall {
  Use use;
  int folder;
  int path;
  std::vector<Word64> numbers;
};

// Old headers lack these names. Linux never changes their numbers.
constexpr int kSetSeccomp = 22, kSetNoNewPrivileges = 38, kFilterMode = 2;
constexpr std::uint32_t kFilterTraces = 0x7ff00000, kFilterAllows = 0x7fff0000;
constexpr int kSeccompEvent = 7, kTraceSeccomp = 1 << kSeccompEvent;
constexpr auto kGetRegisters = static_cast<decltype(PTRACE_CONT)>(0x4204);
constexpr Word64 kOpenat2 = 437, kFaccessat2 = 439;
#ifdef __x86_64__
constexpr Word64 kRenameat2 = 316, kStatx = 332;
#else
constexpr Word64 kRenameat2 = 276, kStatx = 291;
#endif

const std::vector<PathCall>& pathCalls() {
  static const std::vector<PathCall> calls = {
      {Use::Read, 0, 1, {SYS_openat, kOpenat2}},
      {Use::Read, kNone, 0, {SYS_execve}},
      {Use::List, 0, kNone, {SYS_getdents64}},
      {Use::List, 0, 1, {SYS_unlinkat}},  // a folder that has files must not seem empty
      {Use::Name, 0, 1, {SYS_mkdirat, SYS_mknodat, SYS_readlinkat, SYS_faccessat, kFaccessat2}},
      {Use::Inspect, 0, 1, {SYS_newfstatat, kStatx, SYS_fchmodat, SYS_fchownat, SYS_utimensat}},
      {Use::Inspect, kNone, 0, {SYS_chdir, SYS_truncate, SYS_statfs, SYS_symlinkat}},
      {Use::Move, 0, 1, {SYS_renameat, kRenameat2, SYS_linkat}},
      {Use::List, 2, 3, {SYS_renameat, kRenameat2, SYS_linkat}},
#ifdef __x86_64__
      {Use::Read, kNone, 0, {SYS_open}},
      {Use::List, 0, kNone, {SYS_getdents}},
      {Use::List, kNone, 0, {SYS_rmdir}},
      {Use::Name, kNone, 0, {SYS_creat, SYS_mkdir, SYS_unlink, SYS_readlink, SYS_access}},
      {Use::Inspect, kNone, 0, {SYS_stat, SYS_lstat, SYS_chmod, SYS_chown, SYS_symlink}},
      {Use::Move, kNone, 0, {SYS_rename, SYS_link}},
      {Use::List, kNone, 1, {SYS_rename, SYS_link}},
#endif
  };
  return calls;
}

// Each stop brings the call's number with it.
bool stopAtPathCalls() {
  std::vector<sock_filter> steps = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)};
  for (const PathCall& call : pathCalls()) {
    for (const __u32 number : call.numbers) {
      steps.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1));
      steps.push_back(BPF_STMT(BPF_RET | BPF_K, kFilterTraces | number));
    }
  }
  steps.push_back(BPF_STMT(BPF_RET | BPF_K, kFilterAllows));
  const sock_fprog filter = {static_cast<std::uint16_t>(steps.size()), steps.data()};
  return prctl(kSetNoNewPrivileges, 1, 0, 0, 0) == 0 &&
         prctl(kSetSeccomp, kFilterMode, &filter) == 0;
}

std::vector<Word64> argumentsOf(pid_t thread) {
  user_regs_struct registers = {};
  iovec room = {&registers, sizeof registers};
  ptrace(kGetRegisters, thread, NT_PRSTATUS, &room);
#ifdef __x86_64__
  return {registers.rdi, registers.rsi, registers.rdx, registers.r10};
#else
  return {registers.regs, registers.regs + 4};
#endif
}

std::string textAt(Word64 address, pid_t thread) {
  std::string text;
  const size_t skipped = address % sizeof address;  // whole words never cross the end of a page
  while (text.size() < PATH_MAX && text.find('\0', skipped) == std::string::npos) {
    errno = 0;
    const auto word = ptrace(PTRACE_PEEKDATA, thread, address - skipped + text.size(), nullptr);
    if (errno != 0) return "";
    text.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  return &text[skipped];
}

std::string folderOpenAs(int descriptor, pid_t thread) {
  char path[PATH_MAX] = "";
  const std::string link = descriptor == AT_FDCWD ? "cwd" : format("fd/%d", descriptor);
  return readlink(format("/proc/%d/%s", thread, link.c_str()).c_str(), path, sizeof path - 1) > 0
             ? path
             : "";
}

void tellOfCall(pid_t thread, const BeforeUse& before) {
  Word64 number = 0;
  ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &number);
  const std::vector<Word64> arguments = argumentsOf(thread);
  for (const PathCall& call : pathCalls()) {
    if (std::count(call.numbers.begin(), call.numbers.end(), number) == 0) continue;
    const std::string path = call.path == kNone ? "." : textAt(arguments[call.path], thread);
    if (path.empty()) continue;
    const int folder = call.folder == kNone ? AT_FDCWD : static_cast<int>(arguments[call.folder]);
    const bool hasFlags = call.use == Use::Read && number != SYS_execve && number != kOpenat2;
    const Word64 flags = hasFlags ? arguments[call.path + 1] : 0;
    before((flags & O_TRUNC) != 0    ? Use::Name
           : (flags & O_WRONLY) != 0 ? Use::Inspect
                                     : call.use,
           path[0] == '/' ? path : folderOpenAs(folder, thread) + '/' + path);
  }
}

// Gives how the child ended.
int follow(pid_t child, const BeforeUse& before) {
  int status = 0;
  if (waitpid(child, &status, 0) < 0 || !WIFSTOPPED(status)) return status;
  ptrace(PTRACE_SETOPTIONS, child, nullptr,
         kTraceSeccomp | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK |
             PTRACE_O_TRACEVFORK);
  for (pid_t thread = child; thread > 0; thread = waitpid(-1, &status, __WALL)) {
    if (thread == child && !WIFSTOPPED(status)) break;
    const int event = status >> 16;
    if (event == kSeccompEvent) tellOfCall(thread, before);
    // A new thread starts with a SIGSTOP, which is ours. Other signals are the program's.
    ptrace(PTRACE_CONT, thread, nullptr,
           event != 0 || WSTOPSIG(status) == SIGSTOP ? 0 : WSTOPSIG(status));
  }
  return status;
}

}  // namespace

void watchFromHere(const BeforeUse& before) {
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);  // that search needs ptrace for itself
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0 || raise(SIGSTOP) != 0 ||
        !stopAtPathCalls())
      _exit(1);
    return;
  }
  _exit(statusOf("error", [&]() -> int {
    if (child < 0) fail("cannot start a process");
    const int status = follow(child, before);
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
  }));
}

bool canWatch() {
  const auto watch = [] { watchFromHere([](Use /*use*/, const std::string& /*path*/) {}); };
  static const bool can = runToEnd({{"true"}, {}, ""}, Errors::Apart, 10, watch).failure.empty();
  return can;
}

}  // namespace mc
