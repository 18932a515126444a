	.file	"a.c"
	.text
.Ltext0:
	.file 0 "/work/main" "a.c"
	.data
	.align 32
	.type	.Lubsan_type0, @object
	.size	.Lubsan_type0, 10
.Lubsan_type0:
	.value	0
	.value	11
	.string	"'int'"
	.zero	54
	.align 32
	.type	.Lubsan_type1, @object
	.size	.Lubsan_type1, 14
.Lubsan_type1:
	.value	0
	.value	11
	.string	"'int [*]'"
	.zero	50
	.section	.rodata
	.align 32
.LC0:
	.string	"a.c"
	.zero	60
	.section	.data.rel.local,"aw"
	.align 32
	.type	.Lubsan_data0, @object
	.size	.Lubsan_data0, 32
.Lubsan_data0:
	.quad	.LC0
	.long	3
	.long	35
	.quad	.Lubsan_type1
	.quad	.Lubsan_type0
	.zero	32
	.align 32
	.type	.Lubsan_data1, @object
	.size	.Lubsan_data1, 32
.Lubsan_data1:
	.quad	.LC0
	.long	3
	.long	79
	.quad	.Lubsan_type1
	.quad	.Lubsan_type0
	.zero	32
	.section	.rodata
.LC1:
	.string	"1 32 4 3 k:3"
	.globl	__asan_allocas_unpoison
	.align 32
.LC2:
	.string	"%d"
	.zero	61
	.text
	.globl	f
	.type	f, @function
f:
.LASANPC0:
.LFB0:
	.file 1 "a.c"
	.loc 1 3 22
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$120, %rsp
	.cfi_offset 15, -24
	.cfi_offset 14, -32
	.cfi_offset 13, -40
	.cfi_offset 12, -48
	.cfi_offset 3, -56
	movl	%edi, -132(%rbp)
	movq	%rsi, -144(%rbp)
	leaq	-48(%rbp), %rbx
	leaq	-112(%rbp), %rax
	movq	$1102416563, (%rax)
	leaq	.LC1(%rip), %rdx
	movq	%rdx, 8(%rax)
	leaq	.LASANPC0(%rip), %rdx
	movq	%rdx, 16(%rax)
	shrq	$3, %rax
	movq	%rax, %r12
	movl	$-235802127, 2147450880(%r12)
	movl	$-202116348, 2147450884(%r12)
	.loc 1 3 22
	movq	%rsp, %rax
	movq	%rax, -152(%rbp)
	.loc 1 3 1
	movl	-132(%rbp), %eax
	.loc 1 3 28
	movslq	%eax, %rdx
	subq	$1, %rdx
	movq	%rdx, -128(%rbp)
	movslq	%eax, %rdx
	movq	%rdx, %r10
	movl	$0, %r11d
	movslq	%eax, %rdx
	leaq	0(,%rdx,4), %r15
	movslq	%eax, %rdx
	movq	%rdx, %r8
	movl	$0, %r9d
	cltq
	leaq	0(,%rax,4), %rcx
	movq	%rcx, %rax
	andl	$31, %eax
	movl	$32, %edx
	subq	%rax, %rdx
	leaq	64(%rdx), %rax
	addq	%rcx, %rax
	leaq	24(%rax), %rdx
	movl	$16, %eax
	subq	$1, %rax
	addq	%rdx, %rax
	movl	$16, %edi
	movl	$0, %edx
	divq	%rdi
	imulq	$16, %rax, %rax
	subq	%rax, %rsp
	movq	%rsp, %rax
	addq	$31, %rax
	shrq	$5, %rax
	salq	$5, %rax
	movq	%rax, %r14
	leaq	32(%r14), %r13
	movq	%rcx, %rsi
	movq	%r13, %rdi
	call	__asan_alloca_poison@PLT
	movq	%r13, -120(%rbp)
	movq	-120(%rbp), %rax
	movq	%r15, %rdx
	movl	$254, %esi
	movq	%rax, %rdi
	call	memset@PLT
	.loc 1 3 38
	movq	-120(%rbp), %rax
	movq	%rax, %rdx
	shrq	$3, %rdx
	addq	$2147450880, %rdx
	movzbl	(%rdx), %edx
	testb	%dl, %dl
	setne	%sil
	movq	%rax, %rcx
	andl	$7, %ecx
	addl	$3, %ecx
	cmpb	%dl, %cl
	setge	%dl
	andl	%esi, %edx
	testb	%dl, %dl
	je	.L2
	movq	%rax, %rdi
	call	__asan_report_store4@PLT
.L2:
	movq	-120(%rbp), %rax
	movl	$1, (%rax)
	.loc 1 3 46
	leaq	-32(%rbx), %rax
	movq	%rax, %rdx
	movq	%rdx, %rax
	shrq	$3, %rax
	addq	$2147450880, %rax
	movzbl	(%rax), %eax
	testb	%al, %al
	setne	%cl
	cmpb	$3, %al
	setle	%al
	andl	%ecx, %eax
	testb	%al, %al
	je	.L3
	movq	%rdx, %rdi
	call	__asan_report_store4@PLT
.L3:
	movl	-132(%rbp), %eax
	movl	%eax, -32(%rbx)
	.loc 1 3 53
	leaq	-32(%rbx), %rax
	movq	%rax, %rsi
	leaq	.LC2(%rip), %rax
	movq	%rax, %rdi
	movl	$0, %eax
	call	__isoc99_scanf@PLT
	.loc 1 3 79
	movq	-120(%rbp), %rax
	movq	%rax, %rdx
	shrq	$3, %rdx
	addq	$2147450880, %rdx
	movzbl	(%rdx), %edx
	testb	%dl, %dl
	setne	%sil
	movq	%rax, %rcx
	andl	$7, %ecx
	addl	$3, %ecx
	cmpb	%dl, %cl
	setge	%dl
	andl	%esi, %edx
	testb	%dl, %dl
	je	.L4
	movq	%rax, %rdi
	call	__asan_report_load4@PLT
.L4:
	movq	-120(%rbp), %rax
	movl	(%rax), %ecx
	.loc 1 3 77
	leaq	-32(%rbx), %rax
	movq	%rax, %rdx
	movq	%rdx, %rax
	shrq	$3, %rax
	addq	$2147450880, %rax
	movzbl	(%rax), %eax
	testb	%al, %al
	setne	%sil
	cmpb	$3, %al
	setle	%al
	andl	%esi, %eax
	testb	%al, %al
	je	.L5
	movq	%rdx, %rdi
	call	__asan_report_load4@PLT
.L5:
	movl	-32(%rbx), %eax
	leal	(%rcx,%rax), %ebx
	movq	%rsp, %rax
	subq	%rsp, %rax
	movq	-152(%rbp), %r15
	addq	%r15, %rax
	movq	%rax, %rsi
	movq	%r14, %rdi
	call	__asan_allocas_unpoison@PLT
	movq	%r15, %rsp
	.loc 1 3 22
	movq	$0, 2147450880(%r12)
	leaq	-48(%rbp), %rsi
	movq	%rsp, %rdi
	call	__asan_allocas_unpoison@PLT
	.loc 1 3 84
	movl	%ebx, %eax
	leaq	-40(%rbp), %rsp
	popq	%rbx
	.cfi_restore 3
	popq	%r12
	.cfi_restore 12
	popq	%r13
	.cfi_restore 13
	popq	%r14
	.cfi_restore 14
	popq	%r15
	.cfi_restore 15
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE0:
	.size	f, .-f
	.data
	.align 32
	.type	.Lubsan_type2, @object
	.size	.Lubsan_type2, 14
.Lubsan_type2:
	.value	0
	.value	11
	.string	"'int [3]'"
	.zero	50
	.section	.data.rel.local
	.align 32
	.type	.Lubsan_data2, @object
	.size	.Lubsan_data2, 32
.Lubsan_data2:
	.quad	.LC0
	.long	9
	.long	13
	.quad	.Lubsan_type2
	.quad	.Lubsan_type0
	.zero	32
	.section	.rodata
	.align 8
.LC3:
	.string	"2 32 12 6 week:6 64 5000 5 big:7"
	.text
	.globl	main
	.type	main, @function
main:
.LASANPC1:
.LFB1:
	.loc 1 4 16
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r12
	pushq	%rbx
	andq	$-64, %rsp
	subq	$5440, %rsp
	.cfi_offset 12, -24
	.cfi_offset 3, -32
	leaq	5440(%rsp), %r12
	leaq	64(%rsp), %rax
	movq	$1102416563, (%rax)
	leaq	.LC3(%rip), %rdx
	movq	%rdx, 8(%rax)
	leaq	.LASANPC1(%rip), %rdx
	movq	%rdx, 16(%rax)
	shrq	$3, %rax
	movq	%rax, %rbx
	movl	$-235802127, 2147450880(%rbx)
	movl	$-219020288, 2147450884(%rbx)
	movl	$-202116352, 2147451512(%rbx)
	movl	$-202116109, 2147451516(%rbx)
	movl	$-202116109, 2147451520(%rbx)
	movl	$-202116109, 2147451524(%rbx)
	movl	$-202116109, 2147451528(%rbx)
	movl	$-202116109, 2147451532(%rbx)
	movl	$-202116109, 2147451536(%rbx)
	movl	$-202116109, 2147451540(%rbx)
	movl	$-202116109, 2147451544(%rbx)
	movl	$-202116109, 2147451548(%rbx)
	.loc 1 5 9
	movl	$0, 60(%rsp)
	.loc 1 5 24
	movb	$0, 53(%rsp)
	.loc 1 5 33
	movw	$-258, 54(%rsp)
	.loc 1 6 9
	leaq	-5344(%r12), %rax
	movq	%rax, %rdx
	shrq	$3, %rdx
	addq	$2147450880, %rdx
	movzbl	(%rdx), %edx
	testb	%dl, %dl
	setne	%cl
	testb	%dl, %dl
	setle	%dl
	movl	%ecx, %esi
	andl	%edx, %esi
	movl	$12, %edx
	subq	$1, %rdx
	leaq	(%rax,%rdx), %rcx
	movq	%rcx, %rdx
	shrq	$3, %rdx
	addq	$2147450880, %rdx
	movzbl	(%rdx), %edx
	testb	%dl, %dl
	setne	%dil
	andl	$7, %ecx
	cmpb	%dl, %cl
	setge	%dl
	andl	%edi, %edx
	orl	%esi, %edx
	testb	%dl, %dl
	je	.L8
	movl	$12, %esi
	movq	%rax, %rdi
	call	__asan_report_store_n@PLT
.L8:
	leaq	-5344(%r12), %rax
	movabsq	$-72340172838076674, %rdi
	movq	%rdi, (%rax)
	movl	$-16843010, 8(%rax)
	.loc 1 7 10
	leaq	-5312(%r12), %rax
	movq	%rax, %rsi
	movabsq	$-72340172838076674, %rax
	movl	$625, %edx
	movq	%rsi, %rdi
	movq	%rdx, %rcx
	rep stosq
.LBB2:
	.loc 1 8 14
	movl	$0, 56(%rsp)
	.loc 1 8 5
	jmp	.L9
.L12:
	.loc 1 9 13 discriminator 3
	movl	56(%rsp), %eax
	movslq	%eax, %rdx
	cmpq	$2, %rdx
	jbe	.L10
	cltq
	.loc 1 9 13 is_stmt 0
	movq	%rax, %rsi
	leaq	.Lubsan_data2(%rip), %rax
	movq	%rax, %rdi
	call	__ubsan_handle_out_of_bounds_abort@PLT
.L10:
	.loc 1 9 17 is_stmt 1 discriminator 3
	leaq	-5344(%r12), %rdx
	movslq	%eax, %rcx
	salq	$2, %rcx
	addq	%rcx, %rdx
	movq	%rdx, %rcx
	shrq	$3, %rcx
	addq	$2147450880, %rcx
	movzbl	(%rcx), %ecx
	testb	%cl, %cl
	setne	%dil
	movq	%rdx, %rsi
	andl	$7, %esi
	addl	$3, %esi
	cmpb	%cl, %sil
	setge	%cl
	andl	%edi, %ecx
	testb	%cl, %cl
	je	.L11
	.loc 1 9 17 is_stmt 0
	movq	%rdx, %rdi
	call	__asan_report_store4@PLT
.L11:
	.loc 1 9 17 discriminator 3
	cltq
	movl	$50, -5344(%r12,%rax,4)
	.loc 1 8 30 is_stmt 1 discriminator 3
	addl	$1, 56(%rsp)
.L9:
	.loc 1 8 23 discriminator 1
	cmpl	$3, 56(%rsp)
	jle	.L12
.LBE2:
	.loc 1 10 12
	leaq	-5344(%r12), %rax
	movq	%rax, %rsi
	movl	$2, %edi
	call	f
	.loc 1 10 26
	movzbl	-5312(%r12), %edx
	movsbl	%dl, %edx
	.loc 1 10 22
	addl	%edx, %eax
	.loc 1 4 16
	movq	$0, 2147450880(%rbx)
	pxor	%xmm0, %xmm0
	movups	%xmm0, 2147451512(%rbx)
	movups	%xmm0, 2147451528(%rbx)
	movq	%xmm0, 2147451544(%rbx)
	.loc 1 11 1
	leaq	-16(%rbp), %rsp
	popq	%rbx
	.cfi_restore 3
	popq	%r12
	.cfi_restore 12
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE1:
	.size	main, .-main
	.bss
	.align 32
	.type	z.0, @object
	.size	z.0, 4
z.0:
	.zero	64
	.section	.data.rel.local
	.align 16
	.type	.LASANLOC1, @object
	.size	.LASANLOC1, 16
.LASANLOC1:
	.quad	.LC0
	.long	6
	.long	29
	.section	.rodata
.LC4:
	.string	"*.Lubsan_data2"
.LC5:
	.string	"*.Lubsan_type2"
.LC6:
	.string	"*.Lubsan_data1"
.LC7:
	.string	"*.Lubsan_data0"
.LC8:
	.string	"*.Lubsan_type1"
.LC9:
	.string	"*.Lubsan_type0"
.LC10:
	.string	"z"
.LC11:
	.string	"*.LC2"
.LC12:
	.string	"*.LC0"
	.section	.data.rel.local
	.align 32
	.type	.LASAN0, @object
	.size	.LASAN0, 576
.LASAN0:
	.quad	.Lubsan_data2
	.quad	32
	.quad	64
	.quad	.LC4
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.Lubsan_type2
	.quad	14
	.quad	64
	.quad	.LC5
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.Lubsan_data1
	.quad	32
	.quad	64
	.quad	.LC6
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.Lubsan_data0
	.quad	32
	.quad	64
	.quad	.LC7
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.Lubsan_type1
	.quad	14
	.quad	64
	.quad	.LC8
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.Lubsan_type0
	.quad	10
	.quad	64
	.quad	.LC9
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	z.0
	.quad	4
	.quad	64
	.quad	.LC10
	.quad	.LC0
	.quad	0
	.quad	.LASANLOC1
	.quad	0
	.quad	.LC2
	.quad	3
	.quad	64
	.quad	.LC11
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.quad	.LC0
	.quad	4
	.quad	64
	.quad	.LC12
	.quad	.LC0
	.quad	0
	.quad	0
	.quad	0
	.text
	.type	_sub_D_00099_0, @function
_sub_D_00099_0:
.LFB2:
	.cfi_startproc
	.loc 1 11 1
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	movl	$9, %esi
	leaq	.LASAN0(%rip), %rax
	movq	%rax, %rdi
	call	__asan_unregister_globals@PLT
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE2:
	.size	_sub_D_00099_0, .-_sub_D_00099_0
	.section	.fini_array.00099,"aw"
	.align 8
	.quad	_sub_D_00099_0
	.text
	.type	_sub_I_00099_1, @function
_sub_I_00099_1:
.LFB3:
	.cfi_startproc
	.loc 1 11 1
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	call	__asan_init@PLT
	call	__asan_version_mismatch_check_v8@PLT
	movl	$9, %esi
	leaq	.LASAN0(%rip), %rax
	movq	%rax, %rdi
	call	__asan_register_globals@PLT
	popq	%rbp
	.cfi_restore 6
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE3:
	.size	_sub_I_00099_1, .-_sub_I_00099_1
	.section	.init_array.00099,"aw"
	.align 8
	.quad	_sub_I_00099_1
	.text
.Letext0:
	.file 2 "/usr/include/stdio.h"
	.section	.debug_info,"",@progbits
.Ldebug_info0:
	.long	0x1c2
	.value	0x5
	.byte	0x1
	.byte	0x8
	.long	.Ldebug_abbrev0
	.uleb128 0x6
	.long	.LASF14
	.byte	0x1d
	.long	.LASF0
	.long	.LASF1
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.long	.Ldebug_line0
	.uleb128 0x1
	.byte	0x8
	.byte	0x7
	.long	.LASF2
	.uleb128 0x1
	.byte	0x4
	.byte	0x7
	.long	.LASF3
	.uleb128 0x1
	.byte	0x1
	.byte	0x8
	.long	.LASF4
	.uleb128 0x1
	.byte	0x2
	.byte	0x7
	.long	.LASF5
	.uleb128 0x1
	.byte	0x1
	.byte	0x6
	.long	.LASF6
	.uleb128 0x1
	.byte	0x2
	.byte	0x5
	.long	.LASF7
	.uleb128 0x7
	.byte	0x4
	.byte	0x5
	.string	"int"
	.uleb128 0x1
	.byte	0x8
	.byte	0x5
	.long	.LASF8
	.uleb128 0x1
	.byte	0x1
	.byte	0x6
	.long	.LASF9
	.uleb128 0x8
	.long	0x66
	.uleb128 0x1
	.byte	0x8
	.byte	0x4
	.long	.LASF10
	.uleb128 0x9
	.long	.LASF15
	.byte	0x2
	.value	0x1b5
	.byte	0xc
	.long	.LASF16
	.long	0x58
	.long	0x95
	.uleb128 0xa
	.long	0x95
	.uleb128 0xb
	.byte	0
	.uleb128 0x3
	.long	0x6d
	.uleb128 0xc
	.long	.LASF13
	.byte	0x1
	.byte	0x4
	.byte	0x5
	.long	0x58
	.quad	.LFB1
	.quad	.LFE1-.LFB1
	.uleb128 0x1
	.byte	0x9c
	.long	0x135
	.uleb128 0x2
	.string	"sum"
	.byte	0x5
	.byte	0x9
	.long	0x58
	.uleb128 0x2
	.byte	0x77
	.sleb128 60
	.uleb128 0x2
	.string	"b"
	.byte	0x5
	.byte	0x18
	.long	0x135
	.uleb128 0x2
	.byte	0x77
	.sleb128 53
	.uleb128 0x2
	.string	"s"
	.byte	0x5
	.byte	0x21
	.long	0x51
	.uleb128 0x2
	.byte	0x77
	.sleb128 54
	.uleb128 0xd
	.long	.LASF11
	.byte	0x1
	.byte	0x6
	.byte	0x9
	.long	0x13c
	.uleb128 0x3
	.byte	0x7c
	.sleb128 -5344
	.uleb128 0x2
	.string	"z"
	.byte	0x6
	.byte	0x1d
	.long	0x58
	.uleb128 0x9
	.byte	0x3
	.quad	z.0
	.uleb128 0xe
	.string	"big"
	.byte	0x1
	.byte	0x7
	.byte	0xa
	.long	0x14c
	.byte	0x40
	.uleb128 0x3
	.byte	0x7c
	.sleb128 -5312
	.uleb128 0xf
	.quad	.LBB2
	.quad	.LBE2-.LBB2
	.uleb128 0x2
	.string	"d"
	.byte	0x8
	.byte	0xe
	.long	0x58
	.uleb128 0x2
	.byte	0x77
	.sleb128 56
	.byte	0
	.byte	0
	.uleb128 0x1
	.byte	0x1
	.byte	0x2
	.long	.LASF12
	.uleb128 0x4
	.long	0x58
	.long	0x14c
	.uleb128 0x10
	.long	0x2e
	.byte	0x2
	.byte	0
	.uleb128 0x4
	.long	0x66
	.long	0x15d
	.uleb128 0x11
	.long	0x2e
	.value	0x1387
	.byte	0
	.uleb128 0x12
	.string	"f"
	.byte	0x1
	.byte	0x3
	.byte	0x5
	.long	0x58
	.quad	.LFB0
	.quad	.LFE0-.LFB0
	.uleb128 0x1
	.byte	0x9c
	.long	0x1b0
	.uleb128 0x5
	.string	"n"
	.byte	0xb
	.long	0x58
	.uleb128 0x3
	.byte	0x91
	.sleb128 -148
	.uleb128 0x5
	.string	"q"
	.byte	0x13
	.long	0x1b0
	.uleb128 0x3
	.byte	0x91
	.sleb128 -160
	.uleb128 0x2
	.string	"v"
	.byte	0x3
	.byte	0x1c
	.long	0x1b5
	.uleb128 0x4
	.byte	0x91
	.sleb128 -136
	.byte	0x6
	.uleb128 0x2
	.string	"k"
	.byte	0x3
	.byte	0x2e
	.long	0x58
	.uleb128 0x2
	.byte	0x73
	.sleb128 -32
	.byte	0
	.uleb128 0x3
	.long	0x58
	.uleb128 0x13
	.long	0x58
	.uleb128 0x14
	.long	0x2e
	.uleb128 0x4
	.byte	0x91
	.sleb128 -144
	.byte	0x6
	.byte	0
	.byte	0
	.section	.debug_abbrev,"",@progbits
.Ldebug_abbrev0:
	.uleb128 0x1
	.uleb128 0x24
	.byte	0
	.uleb128 0xb
	.uleb128 0xb
	.uleb128 0x3e
	.uleb128 0xb
	.uleb128 0x3
	.uleb128 0xe
	.byte	0
	.byte	0
	.uleb128 0x2
	.uleb128 0x34
	.byte	0
	.uleb128 0x3
	.uleb128 0x8
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2
	.uleb128 0x18
	.byte	0
	.byte	0
	.uleb128 0x3
	.uleb128 0xf
	.byte	0
	.uleb128 0xb
	.uleb128 0x21
	.sleb128 8
	.uleb128 0x49
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x4
	.uleb128 0x1
	.byte	0x1
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x5
	.uleb128 0x5
	.byte	0
	.uleb128 0x3
	.uleb128 0x8
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0x21
	.sleb128 3
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2
	.uleb128 0x18
	.byte	0
	.byte	0
	.uleb128 0x6
	.uleb128 0x11
	.byte	0x1
	.uleb128 0x25
	.uleb128 0xe
	.uleb128 0x13
	.uleb128 0xb
	.uleb128 0x3
	.uleb128 0x1f
	.uleb128 0x1b
	.uleb128 0x1f
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x10
	.uleb128 0x17
	.byte	0
	.byte	0
	.uleb128 0x7
	.uleb128 0x24
	.byte	0
	.uleb128 0xb
	.uleb128 0xb
	.uleb128 0x3e
	.uleb128 0xb
	.uleb128 0x3
	.uleb128 0x8
	.byte	0
	.byte	0
	.uleb128 0x8
	.uleb128 0x26
	.byte	0
	.uleb128 0x49
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x9
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0x5
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x6e
	.uleb128 0xe
	.uleb128 0x27
	.uleb128 0x19
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x3c
	.uleb128 0x19
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0xa
	.uleb128 0x5
	.byte	0
	.uleb128 0x49
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0xb
	.uleb128 0x18
	.byte	0
	.byte	0
	.byte	0
	.uleb128 0xc
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x27
	.uleb128 0x19
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7c
	.uleb128 0x19
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0xd
	.uleb128 0x34
	.byte	0
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2
	.uleb128 0x18
	.byte	0
	.byte	0
	.uleb128 0xe
	.uleb128 0x34
	.byte	0
	.uleb128 0x3
	.uleb128 0x8
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x88
	.uleb128 0xb
	.uleb128 0x2
	.uleb128 0x18
	.byte	0
	.byte	0
	.uleb128 0xf
	.uleb128 0xb
	.byte	0x1
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.byte	0
	.byte	0
	.uleb128 0x10
	.uleb128 0x21
	.byte	0
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2f
	.uleb128 0xb
	.byte	0
	.byte	0
	.uleb128 0x11
	.uleb128 0x21
	.byte	0
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2f
	.uleb128 0x5
	.byte	0
	.byte	0
	.uleb128 0x12
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0x8
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x27
	.uleb128 0x19
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7c
	.uleb128 0x19
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x13
	.uleb128 0x1
	.byte	0x1
	.uleb128 0x49
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x14
	.uleb128 0x21
	.byte	0
	.uleb128 0x49
	.uleb128 0x13
	.uleb128 0x2f
	.uleb128 0x18
	.byte	0
	.byte	0
	.byte	0
	.section	.debug_aranges,"",@progbits
	.long	0x2c
	.value	0x2
	.long	.Ldebug_info0
	.byte	0x8
	.byte	0
	.value	0
	.value	0
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.quad	0
	.quad	0
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF3:
	.string	"unsigned int"
.LASF11:
	.string	"week"
.LASF2:
	.string	"long unsigned int"
.LASF9:
	.string	"char"
.LASF14:
	.string	"GNU C17 12.2.0 -mno-red-zone -mtune=generic -march=x86-64 -g -O0 -fsanitize=address,bounds -fno-sanitize-recover=all -ftrivial-auto-var-init=pattern --param=asan-use-after-return=0 -fasynchronous-unwind-tables"
.LASF15:
	.string	"scanf"
.LASF16:
	.string	"__isoc99_scanf"
.LASF4:
	.string	"unsigned char"
.LASF13:
	.string	"main"
.LASF8:
	.string	"long int"
.LASF10:
	.string	"double"
.LASF12:
	.string	"_Bool"
.LASF5:
	.string	"short unsigned int"
.LASF7:
	.string	"short int"
.LASF6:
	.string	"signed char"
	.section	.debug_line_str,"MS",@progbits,1
.LASF1:
	.string	"/work/main"
.LASF0:
	.string	"a.c"
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
