	.text
	.file	"a.c"
	.file	0 "/work/main" "a.c" md5 0xcf14ae812b10e449fa44c63efaf771b0
	.globl	f                               # -- Begin function f
	.p2align	4, 0x90
	.type	f,@function
f:                                      # @f
.Lfunc_begin0:
	.loc	0 3 0                           # a.c:3:0
	.cfi_startproc
# %bb.0:                                # %entry
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	pushq	%rbx
	andq	$-32, %rsp
	subq	$256, %rsp                      # imm = 0x100
	movq	%rsp, %rbx
	.cfi_offset %rbx, -24
	movq	$0, 224(%rbx)
	movl	%edi, 220(%rbx)
	movq	%rsi, 208(%rbx)
	leaq	160(%rbx), %rax
	movq	%rax, 72(%rbx)                  # 8-byte Spill
	leaq	128(%rbx), %rax
	movq	%rax, 80(%rbx)                  # 8-byte Spill
	movq	$1102416563, 128(%rbx)          # imm = 0x41B58AB3
	leaq	.L___asan_gen_(%rip), %rcx
	movq	%rcx, 136(%rbx)
	leaq	f(%rip), %rcx
	movq	%rcx, 144(%rbx)
	shrq	$3, %rax
	movq	%rax, %rcx
	addq	$2147450880, %rcx               # imm = 0x7FFF8000
	movq	%rcx, 88(%rbx)                  # 8-byte Spill
	movabsq	$-868082052615769615, %rcx      # imm = 0xF3F3F3F8F1F1F1F1
	movq	%rcx, 2147450880(%rax)
.Ltmp0:
	.loc	0 3 30 prologue_end             # a.c:3:30
	movl	220(%rbx), %eax
	movl	%eax, %ecx
	movq	%rcx, 120(%rbx)                 # 8-byte Spill
	.loc	0 3 24 is_stmt 0                # a.c:3:24
	movq	%rsp, %rax
	movq	%rax, 200(%rbx)
	movq	%rcx, %rax
	shlq	$2, %rax
	movq	%rax, 96(%rbx)                  # 8-byte Spill
	movq	%rax, %rsi
	andl	$28, %eax
                                        # kill: def $rax killed $eax
	movl	$32, %edx
	subq	%rax, %rdx
	xorl	%eax, %eax
	movq	%rdx, %rdi
	subq	$32, %rdi
                                        # kill: def $rax killed $eax
	cmovneq	%rdx, %rax
	leaq	79(%rax,%rcx,4), %rax
	andq	$-16, %rax
	movq	%rsp, %rdi
	subq	%rax, %rdi
	andq	$-32, %rdi
	movq	%rdi, 112(%rbx)                 # 8-byte Spill
	movq	%rdi, %rsp
	addq	$32, %rdi
	movq	%rdi, 104(%rbx)                 # 8-byte Spill
.Ltmp1:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	callq	__asan_alloca_poison@PLT
	movq	112(%rbx), %rcx                 # 8-byte Reload
	movq	120(%rbx), %rax                 # 8-byte Reload
	movq	%rcx, 224(%rbx)
	movq	%rax, 192(%rbx)
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 3 28                          # a.c:3:28
	cmpq	$0, %rax
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	je	.LBB0_3
.Ltmp2:
# %bb.1:                                # %vla-setup.loop
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 28                          # a.c:0:28
	movq	104(%rbx), %rax                 # 8-byte Reload
	movq	120(%rbx), %rdx                 # 8-byte Reload
	.loc	0 3 28                          # a.c:3:28
	shlq	$2, %rdx
	movq	%rax, %rcx
	addq	%rdx, %rcx
	movq	%rcx, 56(%rbx)                  # 8-byte Spill
	movq	%rax, 64(%rbx)                  # 8-byte Spill
.Ltmp3:
.LBB0_2:                                # %vla-init.loop
                                        # =>This Inner Loop Header: Depth=1
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 28                          # a.c:0:28
	movq	64(%rbx), %rdi                  # 8-byte Reload
	movq	%rdi, 40(%rbx)                  # 8-byte Spill
	.loc	0 3 28                          # a.c:3:28
	leaq	__const.f.v(%rip), %rsi
	movl	$4, %edx
	callq	__asan_memcpy@PLT
	movq	56(%rbx), %rcx                  # 8-byte Reload
                                        # kill: def $rdx killed $rax
	movq	40(%rbx), %rax                  # 8-byte Reload
	addq	$4, %rax
	movq	%rax, 48(%rbx)                  # 8-byte Spill
	cmpq	%rcx, %rax
	movq	%rax, 64(%rbx)                  # 8-byte Spill
	jne	.LBB0_2
.Ltmp4:
.LBB0_3:                                # %vla-init.cont
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 28                          # a.c:0:28
	movq	120(%rbx), %rcx                 # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	xorl	%eax, %eax
                                        # kill: def $rax killed $eax
	cmpq	%rcx, %rax
	jb	.LBB0_5
.Ltmp5:
# %bb.4:                                # %handler.out_of_bounds
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	leaq	.L__unnamed_1(%rip), %rdi
	xorl	%eax, %eax
	movl	%eax, %esi
	callq	__ubsan_handle_out_of_bounds@PLT
.Ltmp6:
.LBB0_5:                                # %cont
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 38                          # a.c:0:38
	movq	96(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	subq	$0, %rax
	cmpq	$4, %rax
	setb	%al
	orb	$0, %al
	testb	$1, %al
	jne	.LBB0_22
.Ltmp7:
# %bb.6:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 38                          # a.c:0:38
	movq	104(%rbx), %rax                 # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 39(%rbx)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB0_9
.Ltmp8:
# %bb.7:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 38                          # a.c:0:38
	movb	39(%rbx), %cl                   # 1-byte Reload
	movq	104(%rbx), %rax                 # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	andq	$7, %rax
	addq	$3, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB0_9
.Ltmp9:
# %bb.8:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 38                          # a.c:0:38
	movq	104(%rbx), %rdi                 # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	callq	__asan_report_store4@PLT
.Ltmp10:
.LBB0_9:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 38                          # a.c:0:38
	movq	72(%rbx), %rax                  # 8-byte Reload
	movq	88(%rbx), %rcx                  # 8-byte Reload
	movq	104(%rbx), %rdx                 # 8-byte Reload
	.loc	0 3 38                          # a.c:3:38
	movl	$1, (%rdx)
	.loc	0 3 42                          # a.c:3:42
	movb	$4, 4(%rcx)
	.loc	0 3 46                          # a.c:3:46
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 38(%rbx)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB0_12
.Ltmp11:
# %bb.10:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 46                          # a.c:0:46
	movb	38(%rbx), %cl                   # 1-byte Reload
	movq	72(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 46                          # a.c:3:46
	andq	$7, %rax
	addq	$3, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB0_12
.Ltmp12:
# %bb.11:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 46                          # a.c:0:46
	movq	72(%rbx), %rdi                  # 8-byte Reload
	.loc	0 3 46                          # a.c:3:46
	callq	__asan_report_store4@PLT
.Ltmp13:
.LBB0_12:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 46                          # a.c:0:46
	movq	72(%rbx), %rsi                  # 8-byte Reload
	.loc	0 3 46                          # a.c:3:46
	movl	$-1431655766, (%rsi)            # imm = 0xAAAAAAAA
	.loc	0 3 50                          # a.c:3:50
	movl	220(%rbx), %eax
	.loc	0 3 46                          # a.c:3:46
	movl	%eax, (%rsi)
	.loc	0 3 53                          # a.c:3:53
	leaq	.str(%rip), %rdi
	movb	$0, %al
	callq	__isoc99_scanf@PLT
                                        # kill: def $ecx killed $eax
	movq	72(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 76                          # a.c:3:76
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 37(%rbx)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB0_15
.Ltmp14:
# %bb.13:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 76                          # a.c:0:76
	movb	37(%rbx), %cl                   # 1-byte Reload
	movq	72(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 76                          # a.c:3:76
	andq	$7, %rax
	addq	$3, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB0_15
.Ltmp15:
# %bb.14:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 76                          # a.c:0:76
	movq	72(%rbx), %rdi                  # 8-byte Reload
	.loc	0 3 76                          # a.c:3:76
	callq	__asan_report_load4@PLT
.Ltmp16:
.LBB0_15:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 76                          # a.c:0:76
	movq	120(%rbx), %rcx                 # 8-byte Reload
	movq	72(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 76                          # a.c:3:76
	movl	(%rax), %eax
	movl	%eax, 32(%rbx)                  # 4-byte Spill
	.loc	0 3 78                          # a.c:3:78
	xorl	%eax, %eax
                                        # kill: def $rax killed $eax
	cmpq	%rcx, %rax
	jb	.LBB0_17
.Ltmp17:
# %bb.16:                               # %handler.out_of_bounds1
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	leaq	.L__unnamed_2(%rip), %rdi
	xorl	%eax, %eax
	movl	%eax, %esi
	callq	__ubsan_handle_out_of_bounds@PLT
.Ltmp18:
.LBB0_17:                               # %cont2
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 78                          # a.c:0:78
	movq	96(%rbx), %rax                  # 8-byte Reload
	.loc	0 3 78                          # a.c:3:78
	subq	$0, %rax
	cmpq	$4, %rax
	setb	%al
	orb	$0, %al
	testb	$1, %al
	jne	.LBB0_23
.Ltmp19:
# %bb.18:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 78                          # a.c:0:78
	movq	104(%rbx), %rax                 # 8-byte Reload
	.loc	0 3 78                          # a.c:3:78
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 31(%rbx)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB0_21
.Ltmp20:
# %bb.19:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 78                          # a.c:0:78
	movb	31(%rbx), %cl                   # 1-byte Reload
	movq	104(%rbx), %rax                 # 8-byte Reload
	.loc	0 3 78                          # a.c:3:78
	andq	$7, %rax
	addq	$3, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB0_21
.Ltmp21:
# %bb.20:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 78                          # a.c:0:78
	movq	104(%rbx), %rdi                 # 8-byte Reload
	.loc	0 3 78                          # a.c:3:78
	callq	__asan_report_load4@PLT
.Ltmp22:
.LBB0_21:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 0 78                          # a.c:0:78
	movq	88(%rbx), %rax                  # 8-byte Reload
	movq	104(%rbx), %rdx                 # 8-byte Reload
	movl	32(%rbx), %ecx                  # 4-byte Reload
	.loc	0 3 77                          # a.c:3:77
	addl	(%rdx), %ecx
	movl	%ecx, 24(%rbx)                  # 4-byte Spill
	.loc	0 3 84                          # a.c:3:84
	movb	$-8, 4(%rax)
	movq	200(%rbx), %rsi
	movq	%rsi, 16(%rbx)                  # 8-byte Spill
	xorl	%eax, %eax
                                        # kill: def $rax killed $eax
	addq	%rax, %rsi
	movq	224(%rbx), %rdi
	callq	__asan_allocas_unpoison@PLT
	movq	16(%rbx), %rax                  # 8-byte Reload
	movq	%rax, %rsp
	leaq	224(%rbx), %rsi
	movq	224(%rbx), %rdi
	callq	__asan_allocas_unpoison@PLT
	movq	80(%rbx), %rdx                  # 8-byte Reload
	movq	88(%rbx), %rcx                  # 8-byte Reload
	movl	24(%rbx), %eax                  # 4-byte Reload
	movq	$1172321806, (%rdx)             # imm = 0x45E0360E
	movq	$0, (%rcx)
	leaq	-8(%rbp), %rsp
	popq	%rbx
.Ltmp23:
	popq	%rbp
	.cfi_def_cfa %rsp, 8
	retq
.LBB0_22:                               # %trap
	.cfi_def_cfa %rbp, 16
.Ltmp24:
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 3 38                          # a.c:3:38
	callq	__asan_handle_no_return@PLT
	ud2
.Ltmp25:
.LBB0_23:                               # %trap4
	#DEBUG_VALUE: f:v <- [DW_OP_plus_uconst 104, DW_OP_deref] [$rbx+0]
	.loc	0 3 78                          # a.c:3:78
	callq	__asan_handle_no_return@PLT
	ud2
.Ltmp26:
.Lfunc_end0:
	.size	f, .Lfunc_end0-f
	.cfi_endproc
                                        # -- End function
	.globl	main                            # -- Begin function main
	.p2align	4, 0x90
	.type	main,@function
main:                                   # @main
.Lfunc_begin1:
	.loc	0 4 0 is_stmt 1                 # a.c:4:0
	.cfi_startproc
# %bb.0:                                # %entry
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	andq	$-64, %rsp
	subq	$5568, %rsp                     # imm = 0x15C0
	leaq	128(%rsp), %rax
	movq	%rax, 88(%rsp)                  # 8-byte Spill
	movq	%rax, %rcx
	addq	$64, %rcx
	movq	%rcx, 120(%rsp)                 # 8-byte Spill
	movq	%rax, %rcx
	addq	$5328, %rcx                     # imm = 0x14D0
	movq	%rcx, 104(%rsp)                 # 8-byte Spill
	movq	$1102416563, 128(%rsp)          # imm = 0x41B58AB3
	leaq	.L___asan_gen_.1(%rip), %rcx
	movq	%rcx, 136(%rsp)
	leaq	main(%rip), %rcx
	movq	%rcx, 144(%rsp)
	shrq	$3, %rax
	movq	%rax, 96(%rsp)                  # 8-byte Spill
	movq	%rax, %rdi
	addq	$2147450880, %rdi               # imm = 0x7FFF8000
	movq	%rdi, 112(%rsp)                 # 8-byte Spill
	movabsq	$-1012762419733073423, %rcx     # imm = 0xF1F1F1F1F1F1F1F1
	movq	%rcx, 2147450880(%rax)
	addq	$8, %rdi
	movl	$625, %esi                      # imm = 0x271
	callq	__asan_set_shadow_f8@PLT
	movq	96(%rsp), %rax                  # 8-byte Reload
	movq	104(%rsp), %rdi                 # 8-byte Reload
	movabsq	$-940422246894996750, %rcx      # imm = 0xF2F2F2F2F2F2F2F2
	movq	%rcx, 2147451513(%rax)
	movabsq	$-940422246894996750, %rcx      # imm = 0xF2F2F2F2F2F2F2F2
	movq	%rcx, 2147451521(%rax)
	movabsq	$-940422246894996750, %rcx      # imm = 0xF2F2F2F2F2F2F2F2
	movq	%rcx, 2147451529(%rax)
	movabsq	$-940422246894996750, %rcx      # imm = 0xF2F2F2F2F2F2F2F2
	movq	%rcx, 2147451537(%rax)
	movl	$-201787150, 2147451545(%rax)   # imm = 0xF3F8F8F2
	movw	$-3085, 2147451549(%rax)        # imm = 0xF3F3
	movb	$-13, 2147451551(%rax)
	movl	$0, 5548(%rsp)
.Ltmp27:
	.loc	0 5 9 prologue_end              # a.c:5:9
	movl	$-1431655766, 5544(%rsp)        # imm = 0xAAAAAAAA
	movl	$0, 5544(%rsp)
	.loc	0 5 24 is_stmt 0                # a.c:5:24
	movb	$-86, 5543(%rsp)
	.loc	0 5 33                          # a.c:5:33
	movw	$-21846, 5540(%rsp)             # imm = 0xAAAA
	.loc	0 6 5 is_stmt 1                 # a.c:6:5
	movw	$1024, 2147451546(%rax)         # imm = 0x400
	.loc	0 6 9 is_stmt 0                 # a.c:6:9
	leaq	__const.main.week(%rip), %rsi
	movl	$12, %edx
	callq	__asan_memcpy@PLT
	movq	112(%rsp), %rdi                 # 8-byte Reload
	.loc	0 7 5 is_stmt 1                 # a.c:7:5
	addq	$8, %rdi
	movl	$625, %esi                      # imm = 0x271
	callq	__asan_set_shadow_00@PLT
	movq	120(%rsp), %rdi                 # 8-byte Reload
	.loc	0 7 10 is_stmt 0                # a.c:7:10
	movl	$170, %esi
	movl	$5000, %edx                     # imm = 0x1388
	callq	__asan_memset@PLT
.Ltmp28:
	.loc	0 8 14 is_stmt 1                # a.c:8:14
	movl	$-1431655766, 5536(%rsp)        # imm = 0xAAAAAAAA
	movl	$0, 5536(%rsp)
.LBB1_1:                                # %for.cond
                                        # =>This Inner Loop Header: Depth=1
.Ltmp29:
	.loc	0 8 23 is_stmt 0                # a.c:8:23
	cmpl	$3, 5536(%rsp)
.Ltmp30:
	.loc	0 8 5                           # a.c:8:5
	jle	.LBB1_3
# %bb.2:                                # %for.cond.cleanup
	.loc	0 0 5                           # a.c:0:5
	jmp	.LBB1_11
.LBB1_3:                                # %for.body
                                        #   in Loop: Header=BB1_1 Depth=1
.Ltmp31:
	.loc	0 9 14 is_stmt 1                # a.c:9:14
	movl	5536(%rsp), %eax
	movl	%eax, 84(%rsp)                  # 4-byte Spill
	.loc	0 9 17 is_stmt 0                # a.c:9:17
	cltq
	cmpq	$3, %rax
	jb	.LBB1_5
# %bb.4:                                # %handler.out_of_bounds
                                        #   in Loop: Header=BB1_1 Depth=1
	.loc	0 0 17                          # a.c:0:17
	movl	84(%rsp), %eax                  # 4-byte Reload
	.loc	0 9 17                          # a.c:9:17
	movl	%eax, %eax
	movl	%eax, %esi
	leaq	.L__unnamed_3(%rip), %rdi
	callq	__ubsan_handle_out_of_bounds@PLT
.LBB1_5:                                # %cont
                                        #   in Loop: Header=BB1_1 Depth=1
	.loc	0 0 17                          # a.c:0:17
	movq	104(%rsp), %rax                 # 8-byte Reload
	movl	84(%rsp), %ecx                  # 4-byte Reload
	.loc	0 9 17                          # a.c:9:17
	movslq	%ecx, %rcx
	movq	%rcx, %rdx
	shlq	$2, %rdx
	addq	$0, %rdx
	shlq	$2, %rcx
	addq	%rcx, %rax
	movq	%rax, 72(%rsp)                  # 8-byte Spill
	movl	$12, %ecx
	subq	%rdx, %rcx
	movl	$12, %eax
	cmpq	%rdx, %rax
	setb	%al
	cmpq	$4, %rcx
	setb	%cl
	orb	%cl, %al
	testb	$1, %al
	jne	.LBB1_17
# %bb.6:                                #   in Loop: Header=BB1_1 Depth=1
	.loc	0 0 17                          # a.c:0:17
	movq	72(%rsp), %rax                  # 8-byte Reload
	.loc	0 9 17                          # a.c:9:17
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 71(%rsp)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB1_9
# %bb.7:                                #   in Loop: Header=BB1_1 Depth=1
	.loc	0 0 17                          # a.c:0:17
	movb	71(%rsp), %cl                   # 1-byte Reload
	movq	72(%rsp), %rax                  # 8-byte Reload
	.loc	0 9 17                          # a.c:9:17
	andq	$7, %rax
	addq	$3, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB1_9
# %bb.8:
	.loc	0 0 17                          # a.c:0:17
	movq	72(%rsp), %rdi                  # 8-byte Reload
	.loc	0 9 17                          # a.c:9:17
	callq	__asan_report_store4@PLT
.LBB1_9:                                #   in Loop: Header=BB1_1 Depth=1
	.loc	0 0 17                          # a.c:0:17
	movq	72(%rsp), %rax                  # 8-byte Reload
	.loc	0 9 17                          # a.c:9:17
	movl	$50, (%rax)
# %bb.10:                               # %for.inc
                                        #   in Loop: Header=BB1_1 Depth=1
	.loc	0 8 30 is_stmt 1                # a.c:8:30
	movl	5536(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 5536(%rsp)
	.loc	0 8 5 is_stmt 0                 # a.c:8:5
	jmp	.LBB1_1
.Ltmp32:
.LBB1_11:                               # %for.end
	.loc	0 0 5                           # a.c:0:5
	movq	104(%rsp), %rsi                 # 8-byte Reload
	.loc	0 10 12 is_stmt 1               # a.c:10:12
	movl	$2, %edi
	callq	f
	movl	%eax, 64(%rsp)                  # 4-byte Spill
	.loc	0 10 23 is_stmt 0               # a.c:10:23
	movb	$1, %al
	testb	$1, %al
	jne	.LBB1_13
# %bb.12:                               # %handler.out_of_bounds1
	leaq	.L__unnamed_4(%rip), %rdi
	xorl	%eax, %eax
	movl	%eax, %esi
	callq	__ubsan_handle_out_of_bounds@PLT
.LBB1_13:                               # %cont2
	.loc	0 0 23                          # a.c:0:23
	movq	120(%rsp), %rax                 # 8-byte Reload
	.loc	0 10 23                         # a.c:10:23
	shrq	$3, %rax
	movb	2147450880(%rax), %al
	movb	%al, 63(%rsp)                   # 1-byte Spill
	cmpb	$0, %al
	je	.LBB1_16
# %bb.14:
	.loc	0 0 23                          # a.c:0:23
	movb	63(%rsp), %cl                   # 1-byte Reload
	movq	120(%rsp), %rax                 # 8-byte Reload
	.loc	0 10 23                         # a.c:10:23
	andq	$7, %rax
                                        # kill: def $al killed $al killed $rax
	cmpb	%cl, %al
	jl	.LBB1_16
# %bb.15:
	.loc	0 0 23                          # a.c:0:23
	movq	120(%rsp), %rdi                 # 8-byte Reload
	.loc	0 10 23                         # a.c:10:23
	callq	__asan_report_load1@PLT
.LBB1_16:
	.loc	0 0 23                          # a.c:0:23
	movq	112(%rsp), %rdi                 # 8-byte Reload
	movl	64(%rsp), %eax                  # 4-byte Reload
	movq	120(%rsp), %rcx                 # 8-byte Reload
	.loc	0 10 23                         # a.c:10:23
	movsbl	(%rcx), %ecx
	.loc	0 10 22                         # a.c:10:22
	addl	%ecx, %eax
	.loc	0 10 5                          # a.c:10:5
	movl	%eax, 5548(%rsp)
	.loc	0 11 1 is_stmt 1                # a.c:11:1
	addq	$8, %rdi
	movl	$625, %esi                      # imm = 0x271
	callq	__asan_set_shadow_f8@PLT
	movq	88(%rsp), %rax                  # 8-byte Reload
	movq	112(%rsp), %rdi                 # 8-byte Reload
	movw	$-1800, 666(%rdi)               # imm = 0xF8F8
	movl	5548(%rsp), %ecx
	movl	%ecx, 56(%rsp)                  # 4-byte Spill
	movq	$1172321806, (%rax)             # imm = 0x45E0360E
	addq	$0, %rdi
	movl	$672, %esi                      # imm = 0x2A0
	callq	__asan_set_shadow_00@PLT
	movl	56(%rsp), %eax                  # 4-byte Reload
	movq	%rbp, %rsp
	popq	%rbp
	.cfi_def_cfa %rsp, 8
	retq
.LBB1_17:                               # %trap
	.cfi_def_cfa %rbp, 16
.Ltmp33:
	.loc	0 9 17                          # a.c:9:17
	callq	__asan_handle_no_return@PLT
	ud2
.Ltmp34:
.Lfunc_end1:
	.size	main, .Lfunc_end1-main
	.cfi_endproc
                                        # -- End function
	.section	.text.asan.module_ctor,"axR",@progbits
	.p2align	4, 0x90                         # -- Begin function asan.module_ctor
	.type	asan.module_ctor,@function
asan.module_ctor:                       # @asan.module_ctor
.Lfunc_begin2:
	.cfi_startproc
# %bb.0:
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	callq	__asan_init@PLT
	callq	__asan_version_mismatch_check_v8@PLT
	leaq	__unnamed_5(%rip), %rdi
	movl	$4, %esi
	callq	__asan_register_globals@PLT
	popq	%rbp
	.cfi_def_cfa %rsp, 8
	retq
.Lfunc_end2:
	.size	asan.module_ctor, .Lfunc_end2-asan.module_ctor
	.cfi_endproc
                                        # -- End function
	.section	.text.asan.module_dtor,"axR",@progbits
	.p2align	4, 0x90                         # -- Begin function asan.module_dtor
	.type	asan.module_dtor,@function
asan.module_dtor:                       # @asan.module_dtor
.Lfunc_begin3:
	.cfi_startproc
# %bb.0:
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	leaq	__unnamed_5(%rip), %rdi
	movl	$4, %esi
	callq	__asan_unregister_globals@PLT
	popq	%rbp
	.cfi_def_cfa %rsp, 8
	retq
.Lfunc_end3:
	.size	asan.module_dtor, .Lfunc_end3-asan.module_dtor
	.cfi_endproc
                                        # -- End function
	.type	__const.f.v,@object             # @__const.f.v
	.section	.rodata,"a",@progbits
	.p2align	5
__const.f.v:
	.long	2863311530                      # 0xaaaaaaaa
	.zero	28
	.size	__const.f.v, 32

	.type	.L.src,@object                  # @.src
	.section	.rodata.str1.1,"aMS",@progbits,1
.L.src:
	.asciz	"a.c"
	.size	.L.src, 4

	.type	.L__unnamed_6,@object           # @0
	.section	.rodata,"a",@progbits
	.p2align	3
.L__unnamed_6:
	.short	65535                           # 0xffff
	.short	0                               # 0x0
	.asciz	"'int[n]'"
	.zero	1
	.size	.L__unnamed_6, 14

	.type	.L__unnamed_7,@object           # @1
	.p2align	3
.L__unnamed_7:
	.short	0                               # 0x0
	.short	11                              # 0xb
	.asciz	"'int'"
	.size	.L__unnamed_7, 10

	.type	.L__unnamed_1,@object           # @2
	.data
	.p2align	4
.L__unnamed_1:
	.quad	.L.src
	.long	3                               # 0x3
	.long	34                              # 0x22
	.quad	.L__unnamed_6
	.quad	.L__unnamed_7
	.size	.L__unnamed_1, 32

	.type	.str,@object                    # @.str
	.section	.rodata,"a",@progbits
	.p2align	5
.str:
	.asciz	"%d"
	.zero	29
	.size	.str, 32

	.type	.L__unnamed_2,@object           # @3
	.data
	.p2align	4
.L__unnamed_2:
	.quad	.L.src
	.long	3                               # 0x3
	.long	78                              # 0x4e
	.quad	.L__unnamed_6
	.quad	.L__unnamed_7
	.size	.L__unnamed_2, 32

	.type	__const.main.week,@object       # @__const.main.week
	.section	.rodata,"a",@progbits
	.p2align	5
__const.main.week:
	.zero	12,170
	.zero	20
	.size	__const.main.week, 32

	.type	main.z,@object                  # @main.z
	.local	main.z
	.comm	main.z,32,32
	.type	.L__unnamed_8,@object           # @4
	.p2align	3
.L__unnamed_8:
	.short	65535                           # 0xffff
	.short	0                               # 0x0
	.asciz	"'int[3]'"
	.zero	1
	.size	.L__unnamed_8, 14

	.type	.L__unnamed_3,@object           # @5
	.data
	.p2align	4
.L__unnamed_3:
	.quad	.L.src
	.long	9                               # 0x9
	.long	9                               # 0x9
	.quad	.L__unnamed_8
	.quad	.L__unnamed_7
	.size	.L__unnamed_3, 32

	.type	.L__unnamed_9,@object           # @6
	.section	.rodata,"a",@progbits
	.p2align	4
.L__unnamed_9:
	.short	65535                           # 0xffff
	.short	0                               # 0x0
	.asciz	"'char[5000]'"
	.zero	1
	.size	.L__unnamed_9, 18

	.type	.L__unnamed_4,@object           # @7
	.data
	.p2align	4
.L__unnamed_4:
	.quad	.L.src
	.long	10                              # 0xa
	.long	23                              # 0x17
	.quad	.L__unnamed_9
	.quad	.L__unnamed_7
	.size	.L__unnamed_4, 32

	.type	.L___asan_gen_,@object          # @___asan_gen_
	.section	.rodata.str1.1,"aMS",@progbits,1
.L___asan_gen_:
	.asciz	"1 32 4 3 k:3"
	.size	.L___asan_gen_, 13

	.type	.L___asan_gen_.1,@object        # @___asan_gen_.1
.L___asan_gen_.1:
	.asciz	"2 64 5000 5 big:7 5328 12 6 week:6"
	.size	.L___asan_gen_.1, 35

	.type	.L___asan_gen_.2,@object        # @___asan_gen_.2
	.section	.rodata,"a",@progbits
.L___asan_gen_.2:
	.asciz	"a.c"
	.size	.L___asan_gen_.2, 4

	.type	.L___asan_gen_.3,@object        # @___asan_gen_.3
	.section	.rodata.str1.1,"aMS",@progbits,1
.L___asan_gen_.3:
	.asciz	"__const.f.v"
	.size	.L___asan_gen_.3, 12

	.type	.L___asan_gen_.4,@object        # @___asan_gen_.4
.L___asan_gen_.4:
	.asciz	"<string literal>"
	.size	.L___asan_gen_.4, 17

	.type	.L___asan_gen_.5,@object        # @___asan_gen_.5
.L___asan_gen_.5:
	.asciz	"a.c"
	.size	.L___asan_gen_.5, 4

	.type	.L___asan_gen_.6,@object        # @___asan_gen_.6
	.section	.data.rel.ro,"aw",@progbits
	.p2align	3
.L___asan_gen_.6:
	.quad	.L___asan_gen_.5
	.long	3                               # 0x3
	.long	59                              # 0x3b
	.size	.L___asan_gen_.6, 16

	.type	.L___asan_gen_.7,@object        # @___asan_gen_.7
	.section	.rodata.str1.1,"aMS",@progbits,1
.L___asan_gen_.7:
	.asciz	"__const.main.week"
	.size	.L___asan_gen_.7, 18

	.type	.L___asan_gen_.8,@object        # @___asan_gen_.8
.L___asan_gen_.8:
	.asciz	"z"
	.size	.L___asan_gen_.8, 2

	.type	.L___asan_gen_.9,@object        # @___asan_gen_.9
.L___asan_gen_.9:
	.asciz	"a.c"
	.size	.L___asan_gen_.9, 4

	.type	.L___asan_gen_.10,@object       # @___asan_gen_.10
	.section	.data.rel.ro,"aw",@progbits
	.p2align	3
.L___asan_gen_.10:
	.quad	.L___asan_gen_.9
	.long	6                               # 0x6
	.long	29                              # 0x1d
	.size	.L___asan_gen_.10, 16

	.type	__unnamed_5,@object             # @8
	.data
	.p2align	4
__unnamed_5:
	.quad	__const.f.v
	.quad	4                               # 0x4
	.quad	32                              # 0x20
	.quad	.L___asan_gen_.3
	.quad	.L___asan_gen_.2
	.quad	0                               # 0x0
	.quad	0                               # 0x0
	.quad	-1                              # 0xffffffffffffffff
	.quad	.str
	.quad	3                               # 0x3
	.quad	32                              # 0x20
	.quad	.L___asan_gen_.4
	.quad	.L___asan_gen_.2
	.quad	0                               # 0x0
	.quad	.L___asan_gen_.6
	.quad	-1                              # 0xffffffffffffffff
	.quad	__const.main.week
	.quad	12                              # 0xc
	.quad	32                              # 0x20
	.quad	.L___asan_gen_.7
	.quad	.L___asan_gen_.2
	.quad	0                               # 0x0
	.quad	0                               # 0x0
	.quad	-1                              # 0xffffffffffffffff
	.quad	main.z
	.quad	4                               # 0x4
	.quad	32                              # 0x20
	.quad	.L___asan_gen_.8
	.quad	.L___asan_gen_.2
	.quad	0                               # 0x0
	.quad	.L___asan_gen_.10
	.quad	-1                              # 0xffffffffffffffff
	.size	__unnamed_5, 256

	.section	.init_array.1,"aw",@init_array
	.p2align	3
	.quad	asan.module_ctor
	.section	.fini_array.1,"aw",@fini_array
	.p2align	3
	.quad	asan.module_dtor
	.section	.debug_loclists,"",@progbits
	.long	.Ldebug_list_header_end0-.Ldebug_list_header_start0 # Length
.Ldebug_list_header_start0:
	.short	5                               # Version
	.byte	8                               # Address size
	.byte	0                               # Segment selector size
	.long	1                               # Offset entry count
.Lloclists_table_base0:
	.long	.Ldebug_loc0-.Lloclists_table_base0
.Ldebug_loc0:
	.byte	4                               # DW_LLE_offset_pair
	.uleb128 .Ltmp1-.Lfunc_begin0           #   starting offset
	.uleb128 .Ltmp23-.Lfunc_begin0          #   ending offset
	.byte	4                               # Loc expr size
	.byte	115                             # DW_OP_breg3
	.byte	232                             # 104
	.byte	0                               # 
	.byte	6                               # DW_OP_deref
	.byte	4                               # DW_LLE_offset_pair
	.uleb128 .Ltmp24-.Lfunc_begin0          #   starting offset
	.uleb128 .Lfunc_end0-.Lfunc_begin0      #   ending offset
	.byte	4                               # Loc expr size
	.byte	115                             # DW_OP_breg3
	.byte	232                             # 104
	.byte	0                               # 
	.byte	6                               # DW_OP_deref
	.byte	0                               # DW_LLE_end_of_list
.Ldebug_list_header_end0:
	.section	.debug_abbrev,"",@progbits
	.byte	1                               # Abbreviation Code
	.byte	17                              # DW_TAG_compile_unit
	.byte	1                               # DW_CHILDREN_yes
	.byte	37                              # DW_AT_producer
	.byte	37                              # DW_FORM_strx1
	.byte	19                              # DW_AT_language
	.byte	5                               # DW_FORM_data2
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	114                             # DW_AT_str_offsets_base
	.byte	23                              # DW_FORM_sec_offset
	.byte	16                              # DW_AT_stmt_list
	.byte	23                              # DW_FORM_sec_offset
	.byte	27                              # DW_AT_comp_dir
	.byte	37                              # DW_FORM_strx1
	.byte	17                              # DW_AT_low_pc
	.byte	27                              # DW_FORM_addrx
	.byte	18                              # DW_AT_high_pc
	.byte	6                               # DW_FORM_data4
	.byte	115                             # DW_AT_addr_base
	.byte	23                              # DW_FORM_sec_offset
	.byte	116                             # DW_AT_rnglists_base
	.byte	23                              # DW_FORM_sec_offset
	.ascii	"\214\001"                      # DW_AT_loclists_base
	.byte	23                              # DW_FORM_sec_offset
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	2                               # Abbreviation Code
	.byte	46                              # DW_TAG_subprogram
	.byte	1                               # DW_CHILDREN_yes
	.byte	17                              # DW_AT_low_pc
	.byte	27                              # DW_FORM_addrx
	.byte	18                              # DW_AT_high_pc
	.byte	6                               # DW_FORM_data4
	.byte	64                              # DW_AT_frame_base
	.byte	24                              # DW_FORM_exprloc
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	39                              # DW_AT_prototyped
	.byte	25                              # DW_FORM_flag_present
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	63                              # DW_AT_external
	.byte	25                              # DW_FORM_flag_present
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	3                               # Abbreviation Code
	.byte	52                              # DW_TAG_variable
	.byte	0                               # DW_CHILDREN_no
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	2                               # DW_AT_location
	.byte	24                              # DW_FORM_exprloc
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	4                               # Abbreviation Code
	.byte	52                              # DW_TAG_variable
	.byte	0                               # DW_CHILDREN_no
	.byte	2                               # DW_AT_location
	.byte	24                              # DW_FORM_exprloc
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	5                               # Abbreviation Code
	.byte	52                              # DW_TAG_variable
	.byte	0                               # DW_CHILDREN_no
	.byte	2                               # DW_AT_location
	.byte	24                              # DW_FORM_exprloc
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.ascii	"\210\001"                      # DW_AT_alignment
	.byte	15                              # DW_FORM_udata
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	6                               # Abbreviation Code
	.byte	11                              # DW_TAG_lexical_block
	.byte	1                               # DW_CHILDREN_yes
	.byte	85                              # DW_AT_ranges
	.byte	35                              # DW_FORM_rnglistx
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	7                               # Abbreviation Code
	.byte	36                              # DW_TAG_base_type
	.byte	0                               # DW_CHILDREN_no
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	62                              # DW_AT_encoding
	.byte	11                              # DW_FORM_data1
	.byte	11                              # DW_AT_byte_size
	.byte	11                              # DW_FORM_data1
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	8                               # Abbreviation Code
	.byte	5                               # DW_TAG_formal_parameter
	.byte	0                               # DW_CHILDREN_no
	.byte	2                               # DW_AT_location
	.byte	24                              # DW_FORM_exprloc
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	9                               # Abbreviation Code
	.byte	52                              # DW_TAG_variable
	.byte	0                               # DW_CHILDREN_no
	.byte	2                               # DW_AT_location
	.byte	24                              # DW_FORM_exprloc
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	52                              # DW_AT_artificial
	.byte	25                              # DW_FORM_flag_present
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	10                              # Abbreviation Code
	.byte	52                              # DW_TAG_variable
	.byte	0                               # DW_CHILDREN_no
	.byte	2                               # DW_AT_location
	.byte	34                              # DW_FORM_loclistx
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	58                              # DW_AT_decl_file
	.byte	11                              # DW_FORM_data1
	.byte	59                              # DW_AT_decl_line
	.byte	11                              # DW_FORM_data1
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	11                              # Abbreviation Code
	.byte	15                              # DW_TAG_pointer_type
	.byte	0                               # DW_CHILDREN_no
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	12                              # Abbreviation Code
	.byte	1                               # DW_TAG_array_type
	.byte	1                               # DW_CHILDREN_yes
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	13                              # Abbreviation Code
	.byte	33                              # DW_TAG_subrange_type
	.byte	0                               # DW_CHILDREN_no
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	55                              # DW_AT_count
	.byte	19                              # DW_FORM_ref4
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	14                              # Abbreviation Code
	.byte	36                              # DW_TAG_base_type
	.byte	0                               # DW_CHILDREN_no
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	11                              # DW_AT_byte_size
	.byte	11                              # DW_FORM_data1
	.byte	62                              # DW_AT_encoding
	.byte	11                              # DW_FORM_data1
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	15                              # Abbreviation Code
	.byte	33                              # DW_TAG_subrange_type
	.byte	0                               # DW_CHILDREN_no
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	55                              # DW_AT_count
	.byte	11                              # DW_FORM_data1
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	16                              # Abbreviation Code
	.byte	33                              # DW_TAG_subrange_type
	.byte	0                               # DW_CHILDREN_no
	.byte	73                              # DW_AT_type
	.byte	19                              # DW_FORM_ref4
	.byte	55                              # DW_AT_count
	.byte	5                               # DW_FORM_data2
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	0                               # EOM(3)
	.section	.debug_info,"",@progbits
.Lcu_begin0:
	.long	.Ldebug_info_end0-.Ldebug_info_start0 # Length of Unit
.Ldebug_info_start0:
	.short	5                               # DWARF version number
	.byte	1                               # DWARF Unit Type
	.byte	8                               # Address Size (in bytes)
	.long	.debug_abbrev                   # Offset Into Abbrev. Section
	.byte	1                               # Abbrev [1] 0xc:0x11a DW_TAG_compile_unit
	.byte	0                               # DW_AT_producer
	.short	12                              # DW_AT_language
	.byte	1                               # DW_AT_name
	.long	.Lstr_offsets_base0             # DW_AT_str_offsets_base
	.long	.Lline_table_start0             # DW_AT_stmt_list
	.byte	2                               # DW_AT_comp_dir
	.byte	1                               # DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin0       # DW_AT_high_pc
	.long	.Laddr_table_base0              # DW_AT_addr_base
	.long	.Lrnglists_table_base0          # DW_AT_rnglists_base
	.long	.Lloclists_table_base0          # DW_AT_loclists_base
	.byte	2                               # Abbrev [2] 0x2b:0x6c DW_TAG_subprogram
	.byte	2                               # DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin1       # DW_AT_high_pc
	.byte	1                               # DW_AT_frame_base
	.byte	86
	.byte	6                               # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	4                               # DW_AT_decl_line
                                        # DW_AT_prototyped
	.long	151                             # DW_AT_type
                                        # DW_AT_external
	.byte	3                               # Abbrev [3] 0x3a:0xb DW_TAG_variable
	.byte	3                               # DW_AT_name
	.long	151                             # DW_AT_type
	.byte	0                               # DW_AT_decl_file
	.byte	6                               # DW_AT_decl_line
	.byte	2                               # DW_AT_location
	.byte	161
	.byte	0
	.byte	4                               # Abbrev [4] 0x45:0xc DW_TAG_variable
	.byte	3                               # DW_AT_location
	.byte	119
	.ascii	"\250+"
	.byte	14                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	5                               # DW_AT_decl_line
	.long	151                             # DW_AT_type
	.byte	4                               # Abbrev [4] 0x51:0xc DW_TAG_variable
	.byte	3                               # DW_AT_location
	.byte	119
	.ascii	"\247+"
	.byte	15                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	5                               # DW_AT_decl_line
	.long	256                             # DW_AT_type
	.byte	4                               # Abbrev [4] 0x5d:0xc DW_TAG_variable
	.byte	3                               # DW_AT_location
	.byte	119
	.ascii	"\244+"
	.byte	17                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	5                               # DW_AT_decl_line
	.long	260                             # DW_AT_type
	.byte	4                               # Abbrev [4] 0x69:0xf DW_TAG_variable
	.byte	6                               # DW_AT_location
	.byte	119
	.ascii	"\200\001"
	.byte	35
	.ascii	"\320)"
	.byte	19                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	6                               # DW_AT_decl_line
	.long	264                             # DW_AT_type
	.byte	5                               # Abbrev [5] 0x78:0xf DW_TAG_variable
	.byte	5                               # DW_AT_location
	.byte	119
	.ascii	"\200\001"
	.byte	35
	.byte	64
	.byte	20                              # DW_AT_name
	.byte	64                              # DW_AT_alignment
	.byte	0                               # DW_AT_decl_file
	.byte	7                               # DW_AT_decl_line
	.long	276                             # DW_AT_type
	.byte	6                               # Abbrev [6] 0x87:0xf DW_TAG_lexical_block
	.byte	0                               # DW_AT_ranges
	.byte	4                               # Abbrev [4] 0x89:0xc DW_TAG_variable
	.byte	3                               # DW_AT_location
	.byte	119
	.ascii	"\240+"
	.byte	22                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	8                               # DW_AT_decl_line
	.long	151                             # DW_AT_type
	.byte	0                               # End Of Children Mark
	.byte	0                               # End Of Children Mark
	.byte	7                               # Abbrev [7] 0x97:0x4 DW_TAG_base_type
	.byte	4                               # DW_AT_name
	.byte	5                               # DW_AT_encoding
	.byte	4                               # DW_AT_byte_size
	.byte	2                               # Abbrev [2] 0x9b:0x49 DW_TAG_subprogram
	.byte	1                               # DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       # DW_AT_high_pc
	.byte	1                               # DW_AT_frame_base
	.byte	86
	.byte	5                               # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	3                               # DW_AT_decl_line
                                        # DW_AT_prototyped
	.long	151                             # DW_AT_type
                                        # DW_AT_external
	.byte	8                               # Abbrev [8] 0xaa:0xc DW_TAG_formal_parameter
	.byte	3                               # DW_AT_location
	.byte	115
	.ascii	"\334\001"
	.byte	7                               # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	3                               # DW_AT_decl_line
	.long	151                             # DW_AT_type
	.byte	8                               # Abbrev [8] 0xb6:0xc DW_TAG_formal_parameter
	.byte	3                               # DW_AT_location
	.byte	115
	.ascii	"\320\001"
	.byte	8                               # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	3                               # DW_AT_decl_line
	.long	228                             # DW_AT_type
	.byte	9                               # Abbrev [9] 0xc2:0xa DW_TAG_variable
	.byte	3                               # DW_AT_location
	.byte	115
	.ascii	"\300\001"
	.byte	9                               # DW_AT_name
	.long	233                             # DW_AT_type
                                        # DW_AT_artificial
	.byte	4                               # Abbrev [4] 0xcc:0xe DW_TAG_variable
	.byte	5                               # DW_AT_location
	.byte	115
	.ascii	"\200\001"
	.byte	35
	.byte	32
	.byte	11                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	3                               # DW_AT_decl_line
	.long	151                             # DW_AT_type
	.byte	10                              # Abbrev [10] 0xda:0x9 DW_TAG_variable
	.byte	0                               # DW_AT_location
	.byte	12                              # DW_AT_name
	.byte	0                               # DW_AT_decl_file
	.byte	3                               # DW_AT_decl_line
	.long	237                             # DW_AT_type
	.byte	0                               # End Of Children Mark
	.byte	11                              # Abbrev [11] 0xe4:0x5 DW_TAG_pointer_type
	.long	151                             # DW_AT_type
	.byte	7                               # Abbrev [7] 0xe9:0x4 DW_TAG_base_type
	.byte	10                              # DW_AT_name
	.byte	7                               # DW_AT_encoding
	.byte	8                               # DW_AT_byte_size
	.byte	12                              # Abbrev [12] 0xed:0xf DW_TAG_array_type
	.long	151                             # DW_AT_type
	.byte	13                              # Abbrev [13] 0xf2:0x9 DW_TAG_subrange_type
	.long	252                             # DW_AT_type
	.long	194                             # DW_AT_count
	.byte	0                               # End Of Children Mark
	.byte	14                              # Abbrev [14] 0xfc:0x4 DW_TAG_base_type
	.byte	13                              # DW_AT_name
	.byte	8                               # DW_AT_byte_size
	.byte	7                               # DW_AT_encoding
	.byte	7                               # Abbrev [7] 0x100:0x4 DW_TAG_base_type
	.byte	16                              # DW_AT_name
	.byte	2                               # DW_AT_encoding
	.byte	1                               # DW_AT_byte_size
	.byte	7                               # Abbrev [7] 0x104:0x4 DW_TAG_base_type
	.byte	18                              # DW_AT_name
	.byte	5                               # DW_AT_encoding
	.byte	2                               # DW_AT_byte_size
	.byte	12                              # Abbrev [12] 0x108:0xc DW_TAG_array_type
	.long	151                             # DW_AT_type
	.byte	15                              # Abbrev [15] 0x10d:0x6 DW_TAG_subrange_type
	.long	252                             # DW_AT_type
	.byte	3                               # DW_AT_count
	.byte	0                               # End Of Children Mark
	.byte	12                              # Abbrev [12] 0x114:0xd DW_TAG_array_type
	.long	289                             # DW_AT_type
	.byte	16                              # Abbrev [16] 0x119:0x7 DW_TAG_subrange_type
	.long	252                             # DW_AT_type
	.short	5000                            # DW_AT_count
	.byte	0                               # End Of Children Mark
	.byte	7                               # Abbrev [7] 0x121:0x4 DW_TAG_base_type
	.byte	21                              # DW_AT_name
	.byte	6                               # DW_AT_encoding
	.byte	1                               # DW_AT_byte_size
	.byte	0                               # End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_rnglists,"",@progbits
	.long	.Ldebug_list_header_end1-.Ldebug_list_header_start1 # Length
.Ldebug_list_header_start1:
	.short	5                               # Version
	.byte	8                               # Address size
	.byte	0                               # Segment selector size
	.long	1                               # Offset entry count
.Lrnglists_table_base0:
	.long	.Ldebug_ranges0-.Lrnglists_table_base0
.Ldebug_ranges0:
	.byte	4                               # DW_RLE_offset_pair
	.uleb128 .Ltmp28-.Lfunc_begin0          #   starting offset
	.uleb128 .Ltmp32-.Lfunc_begin0          #   ending offset
	.byte	4                               # DW_RLE_offset_pair
	.uleb128 .Ltmp33-.Lfunc_begin0          #   starting offset
	.uleb128 .Ltmp34-.Lfunc_begin0          #   ending offset
	.byte	0                               # DW_RLE_end_of_list
.Ldebug_list_header_end1:
	.section	.debug_str_offsets,"",@progbits
	.long	96                              # Length of String Offsets Set
	.short	5
	.short	0
.Lstr_offsets_base0:
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.asciz	"Debian clang version 14.0.6"   # string offset=0
.Linfo_string1:
	.asciz	"a.c"                           # string offset=28
.Linfo_string2:
	.asciz	"/work/main"                    # string offset=32
.Linfo_string3:
	.asciz	"z"                             # string offset=43
.Linfo_string4:
	.asciz	"int"                           # string offset=45
.Linfo_string5:
	.asciz	"f"                             # string offset=49
.Linfo_string6:
	.asciz	"main"                          # string offset=51
.Linfo_string7:
	.asciz	"n"                             # string offset=56
.Linfo_string8:
	.asciz	"q"                             # string offset=58
.Linfo_string9:
	.asciz	"__vla_expr0"                   # string offset=60
.Linfo_string10:
	.asciz	"unsigned long"                 # string offset=72
.Linfo_string11:
	.asciz	"k"                             # string offset=86
.Linfo_string12:
	.asciz	"v"                             # string offset=88
.Linfo_string13:
	.asciz	"__ARRAY_SIZE_TYPE__"           # string offset=90
.Linfo_string14:
	.asciz	"sum"                           # string offset=110
.Linfo_string15:
	.asciz	"b"                             # string offset=114
.Linfo_string16:
	.asciz	"_Bool"                         # string offset=116
.Linfo_string17:
	.asciz	"s"                             # string offset=122
.Linfo_string18:
	.asciz	"short"                         # string offset=124
.Linfo_string19:
	.asciz	"week"                          # string offset=130
.Linfo_string20:
	.asciz	"big"                           # string offset=135
.Linfo_string21:
	.asciz	"char"                          # string offset=139
.Linfo_string22:
	.asciz	"d"                             # string offset=144
	.section	.debug_str_offsets,"",@progbits
	.long	.Linfo_string0
	.long	.Linfo_string1
	.long	.Linfo_string2
	.long	.Linfo_string3
	.long	.Linfo_string4
	.long	.Linfo_string5
	.long	.Linfo_string6
	.long	.Linfo_string7
	.long	.Linfo_string8
	.long	.Linfo_string9
	.long	.Linfo_string10
	.long	.Linfo_string11
	.long	.Linfo_string12
	.long	.Linfo_string13
	.long	.Linfo_string14
	.long	.Linfo_string15
	.long	.Linfo_string16
	.long	.Linfo_string17
	.long	.Linfo_string18
	.long	.Linfo_string19
	.long	.Linfo_string20
	.long	.Linfo_string21
	.long	.Linfo_string22
	.section	.debug_addr,"",@progbits
	.long	.Ldebug_addr_end0-.Ldebug_addr_start0 # Length of contribution
.Ldebug_addr_start0:
	.short	5                               # DWARF version number
	.byte	8                               # Address size
	.byte	0                               # Segment selector size
.Laddr_table_base0:
	.quad	main.z
	.quad	.Lfunc_begin0
	.quad	.Lfunc_begin1
.Ldebug_addr_end0:
	.ident	"Debian clang version 14.0.6"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym f
	.addrsig_sym __ubsan_handle_out_of_bounds
	.addrsig_sym __isoc99_scanf
	.addrsig_sym main
	.addrsig_sym __asan_report_load1
	.addrsig_sym __asan_report_load4
	.addrsig_sym __asan_report_store4
	.addrsig_sym __asan_memcpy
	.addrsig_sym __asan_memset
	.addrsig_sym __asan_handle_no_return
	.addrsig_sym __asan_set_shadow_00
	.addrsig_sym __asan_set_shadow_f8
	.addrsig_sym __asan_alloca_poison
	.addrsig_sym __asan_allocas_unpoison
	.addrsig_sym __asan_register_globals
	.addrsig_sym __asan_unregister_globals
	.addrsig_sym __asan_init
	.addrsig_sym asan.module_ctor
	.addrsig_sym __asan_version_mismatch_check_v8
	.addrsig_sym asan.module_dtor
	.addrsig_sym __const.f.v
	.addrsig_sym .str
	.addrsig_sym __const.main.week
	.addrsig_sym main.z
	.addrsig_sym .L___asan_gen_.2
	.addrsig_sym __unnamed_5
	.section	.debug_line,"",@progbits
.Lline_table_start0:
