;;; mode-test.el --- Run by ../emacs.test.ts, in a home with the mode installed  -*- lexical-binding: t -*-

(require 'eglot)
(require 'ert)
(require 'imenu)

(defmacro with-module (&rest body)
  "Run BODY in a fresh buffer on the sample module."
  `(with-current-buffer (find-file-noselect "~/module.ptx")
     (unwind-protect (progn ,@body)
       (set-buffer-modified-p nil)
       (kill-buffer))))

(defun go-to (text)
  (goto-char (point-min))
  (search-forward text)
  (goto-char (match-beginning 0)))

(defun faces-at (level &rest texts)
  "The short name of the face at the start of each of TEXTS."
  (let ((treesit-font-lock-level level))
    (with-module
     (font-lock-ensure)
     (mapcar (lambda (text)
               (go-to text)
               (intern (replace-regexp-in-string
                        "font-lock-\\|ptx-ts-mode-\\|-face" ""
                        (symbol-name (get-text-property (point) 'face)))))
             texts))))

(ert-deftest each-level-adds-faces ()
  (let ((texts '("// the" "scale(" "mov.u32" ".f32" "$L__BB0_2;" "%tid" "%rd1," "+4")))
    (should (equal (apply #'faces-at 1 texts) '(comment function-name nil nil nil nil nil nil)))
    (should (equal (apply #'faces-at 2 texts) '(comment function-name builtin type nil nil nil nil)))
    (should (equal (apply #'faces-at 3 texts) '(comment function-name builtin type constant constant nil nil)))
    (should (equal (apply #'faces-at 4 texts)
                   '(comment function-name builtin type constant constant variable-use operator)))))

(ert-deftest the-last-pattern-wins ()
  (should (equal (faces-at 4 "st.global" "movmatrix" "bar.sync" "bra " "!%p1" "%p1 bra" "data]" "twice," "<12" ".ge")
                 '(memory tensor synchronization keyword keyword keyword variable-name function-call bracket modifier))))

(ert-deftest indentation-restores-the-module ()
  (with-module
   (let ((original (buffer-string)))
     (while (re-search-forward "^\t+" nil t) (replace-match ""))
     (indent-region (point-min) (point-max))
     (should (equal (buffer-string) original)))))

(ert-deftest indentation-while-typing ()
  (with-temp-buffer
    (switch-to-buffer (current-buffer))
    (ptx-ts-mode)
    (execute-kbd-macro ".entry k(\r.param .u32 n\r)\r{\rA:\rret;\rB:\r{\rexit;\r}\r}\r")
    (should (equal (buffer-string) ".entry k(\n\t.param .u32 n\n)\n{\nA:\n\tret;\nB:\n\t{\n\t\texit;\n\t}\n}\n"))))

(ert-deftest imenu-lists-definitions ()
  (with-module
   (should (equal (mapcar (lambda (group) (cons (car group) (mapcar #'car (cdr group))))
                          (funcall imenu-create-index-function))
                  '(("Kernel" "scale") ("Function" "twice") ("Section" ".debug_str"))))))

(ert-deftest defun-motion ()
  (with-module
   (go-to "call (")
   (beginning-of-defun)
   (should (looking-at-p ".visible .entry scale"))
   (end-of-defun)
   (should (looking-at-p "\n.file"))))

;; ERT goes by name. This comes last, since Eglot then takes over Imenu.
(ert-deftest with-eglot-an-error-and-a-label-are-found ()
  (with-module
   (go-to "al.f32 [")
   (delete-char 1)
   (let ((eglot-sync-connect 300))
     (apply #'eglot--connect (eglot--guess-contact)))
   (flymake-start)
   (with-timeout (300)
     (while (not (flymake-diagnostics)) (accept-process-output nil 0.1)))
   (should (string-match-p "did you mean `.global`" (flymake-diagnostic-text (car (flymake-diagnostics)))))
   (go-to "$L__BB0_2;")
   (xref-find-definitions (xref-backend-identifier-at-point 'eglot))
   (should (looking-at-p "\\$L__BB0_2:"))))
