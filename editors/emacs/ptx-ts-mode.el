;;; ptx-ts-mode.el --- Major mode for NVIDIA PTX  -*- lexical-binding: t -*-

;; Version: 0.3.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Font lock, indentation, Imenu and defun motion for PTX, by tree-sitter.
;; Run `ptx-ts-mode-install-grammar' once.  `eglot' starts ptx-ls.

;;; Code:

(require 'c-ts-common)
(require 'treesit)
(require 'ptx-ts-queries)

(defgroup ptx nil
  "NVIDIA PTX."
  :group 'languages)

(defcustom ptx-ts-mode-indent-offset 8
  "Columns for each level of indentation.  nvcc writes one tab."
  :type 'natnum
  :safe #'natnump)

(defface ptx-ts-mode-memory-face '((t :inherit font-lock-builtin-face))
  "Opcodes that read or write memory.")

(defface ptx-ts-mode-synchronization-face '((t :inherit font-lock-builtin-face))
  "Opcodes that synchronize threads.")

(defface ptx-ts-mode-tensor-face '((t :inherit font-lock-builtin-face))
  "Opcodes of the tensor cores.")

(defface ptx-ts-mode-modifier-face '((t :inherit font-lock-builtin-face))
  "An instruction's modifiers, other than types and state spaces.")

(defconst ptx-ts-mode--sources
  (expand-file-name "../../src" (file-name-directory (file-truename (macroexp-file-name))))
  "The grammar of the clone that this file is in, which its queries fit.")

;;;###autoload
(defun ptx-ts-mode-install-grammar ()
  "Compile the PTX grammar of this clone into `user-emacs-directory'."
  (interactive)
  ;; From a copy, because Emacs leaves its object files beside the sources.
  (let* ((copy (make-temp-file "ptx-grammar" t))
         (treesit-language-source-alist `((ptx ,copy))))
    (unwind-protect
        (progn
          (copy-directory ptx-ts-mode--sources (file-name-as-directory copy))
          (treesit-install-language-grammar 'ptx))
      (delete-directory copy t))))

(defvar ptx-ts-mode--font-lock-settings
  (apply #'treesit-font-lock-rules ptx-ts-queries-highlights))

(defvar ptx-ts-mode-syntax-table
  (let ((table (make-syntax-table)))
    (dolist (character '(?_ ?% ?$))
      (modify-syntax-entry character "_" table))
    (dolist (character '(?+ ?- ?= ?< ?> ?& ?|))
      (modify-syntax-entry character "." table))
    (modify-syntax-entry ?/ ". 124b" table)
    (modify-syntax-entry ?* ". 23" table)
    (modify-syntax-entry ?\n "> b" table)
    table))

(defun ptx-ts-mode--open-bracket (_node _parent bol)
  "The indentation of the line with the innermost bracket open at BOL.
The tree cannot say: a block that lacks its end stops at its last token."
  (save-excursion
    (when-let* ((bracket (nth 1 (syntax-ppss bol))))
      (goto-char bracket)
      (back-to-indentation)
      (point))))

(defun ptx-ts-mode--indent-rules ()
  "Rules for `treesit-simple-indent-rules'."
  `((ptx
     ((parent-is ,ptx-ts-queries-indent-auto) no-indent 0)
     ((node-is ,ptx-ts-queries-indent-zero) column-0 0)
     ((and (node-is ,ptx-ts-queries-indent-branch) ptx-ts-mode--open-bracket)
      ptx-ts-mode--open-bracket 0)
     ((parent-is ,ptx-ts-queries-indent-begin) parent-bol ptx-ts-mode-indent-offset)
     (ptx-ts-mode--open-bracket ptx-ts-mode--open-bracket ptx-ts-mode-indent-offset)
     (catch-all column-0 0))))

(defun ptx-ts-mode--defun-name (node)
  "The name of the kernel, function or section NODE."
  (treesit-node-text (treesit-node-child-by-field-name node "name") t))

;;;###autoload
(define-derived-mode ptx-ts-mode prog-mode "PTX"
  "Major mode for NVIDIA PTX, by tree-sitter."
  :group 'ptx
  (c-ts-common-comment-setup)
  (cond
   ((not (treesit-language-available-p 'ptx))
    (message "The PTX grammar is missing: run M-x ptx-ts-mode-install-grammar"))
   ((treesit-ready-p 'ptx)
    (setq treesit-primary-parser (treesit-parser-create 'ptx))
    (setq-local treesit-font-lock-settings ptx-ts-mode--font-lock-settings
                treesit-font-lock-feature-list
                '((comment definition)
                  (keyword string type)
                  (constant escape-sequence function label modifier number parameter)
                  (bracket delimiter operator property variable))
                treesit-simple-indent-rules (ptx-ts-mode--indent-rules)
                electric-indent-chars (append "{}):#" electric-indent-chars)
                treesit-defun-type-regexp
                (rx bos (or "kernel_definition" "function_definition" "section_directive") eos)
                treesit-defun-name-function #'ptx-ts-mode--defun-name
                treesit-simple-imenu-settings
                '(("Kernel" "\\`kernel_definition\\'")
                  ("Function" "\\`function_definition\\'")
                  ("Section" "\\`section_directive\\'")))
    (treesit-major-mode-setup))))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.ptx\\'" . ptx-ts-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(ptx-ts-mode "ptx-ls" "--stdio") t))

(provide 'ptx-ts-mode)
;;; ptx-ts-mode.el ends here
